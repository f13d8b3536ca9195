#pragma once

#include "text/json.hpp"

namespace zermelo::shell {

// The files in the folders of ZERMELO_PLUGIN_PATH, and then those of the option `plugin`. If there are any, it
// also calls the next.
std::vector<std::string> plugins_of(const api::Json& given);

// From now on, a plugin's exception that cannot be caught ends the process with a message.
void report_uncaught_exceptions();

}  // namespace zermelo::shell
