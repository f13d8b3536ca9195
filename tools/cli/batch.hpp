#pragma once

#include <functional>
#include <string_view>

#include "zermelo/detail/input_file.hpp"

// A batch has one position or list of moves on each line. It is read a line at a time, so it may have any size.
namespace zermelo::cli {

inline constexpr std::size_t most_position_mebibytes = 1;

// Visits each entry with its line's number, for as long as `visit` returns true. An entry that is over the limit of a
// position comes cut, but still over it.
void for_each_entry(detail::TextFile& batch, const std::function<bool(std::size_t, std::string_view)>& visit);

}  // namespace zermelo::cli
