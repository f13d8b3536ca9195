#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zermelo::detail {

// The fields of a line of CSV, without their quotes. If the separator is a space, several count as one. If it is
// '\n', the line is one field.
std::vector<std::string> fields_of(std::string_view line, char separator);

// Whether a quoted field begins on this line, and goes on in the next.
bool opens_field(std::string_view line);
// Whether such a field ends on this line.
bool closes_field(std::string_view line);

// Whether it is a comment, or an empty row as a spreadsheet saves it.
bool is_skipped(std::string_view line);

}  // namespace zermelo::detail
