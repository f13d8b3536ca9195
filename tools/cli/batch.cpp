#include "cli/batch.hpp"

#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

constexpr std::size_t most_entry_bytes = most_position_mebibytes << 20;

// The part of a line that counts: empty if it is to be skipped.
std::string_view entry_of(std::string_view line) {
    const std::string_view first_column = line.substr(0, line.find('\t'));
    std::string_view entry = detail::trim(first_column);
    // As a spreadsheet saves a cell that holds commas or semicolons, and an empty row.
    const std::size_t end = entry.starts_with('"') ? entry.find('"', 1) : std::string_view::npos;
    if (end != std::string_view::npos) entry = entry.substr(1, end - 1);
    if (entry.starts_with('#')) return "";
    if (end == std::string_view::npos && first_column.size() > most_entry_bytes) return first_column;
    return entry.find_first_not_of(",; ") == std::string_view::npos ? "" : entry;
}

}  // namespace

void for_each_entry(detail::TextFile& batch, const std::function<bool(std::size_t, std::string_view)>& visit) {
    for (std::size_t number = 1; const std::optional<std::string> line = batch.read_line(most_entry_bytes + 1);
         ++number) {
        const std::string_view entry = entry_of(*line);
        if (!entry.empty() && !visit(number, entry)) return;
    }
}

}  // namespace zermelo::cli
