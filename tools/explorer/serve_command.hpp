#pragma once

#include "command.hpp"

namespace zermelo::explorer {

shell::Command serve_command();

}  // namespace zermelo::explorer
