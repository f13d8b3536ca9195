#pragma once

#include "text/json.hpp"

namespace zermelo::api {

// With its line end. Text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_line(const std::vector<Json>& cells);

}  // namespace zermelo::api
