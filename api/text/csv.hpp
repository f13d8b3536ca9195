#pragma once

#include "text/json.hpp"

namespace zermelo::api {

// Text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_cell(std::string_view given);
// With its line end.
std::string csv_line(const std::vector<Json>& cells);

}  // namespace zermelo::api
