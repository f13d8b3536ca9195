#include "zermelo/detail/position_input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

constexpr std::size_t most_position_mebibytes = 1;
constexpr std::size_t most_entry_bytes = most_position_mebibytes << 20;

GameRecord record_of(const Game& game, const Position& start, std::string_view moves, const PositionInput& input) {
    std::vector<Move> played = read_spelled_moves(game, start, moves, input.notation);
    const Position end = play_moves(game, start, played);
    return {start, std::move(played), end};
}

bool has_any(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

// The part of a line that counts: empty if it is to be skipped.
std::string_view entry_of(std::string_view line) {
    const std::string_view first_column = line.substr(0, line.find('\t'));
    std::string_view entry = trim(first_column);
    // As a spreadsheet saves a cell that holds commas or semicolons, and an empty row.
    const std::size_t end = entry.starts_with('"') ? entry.find('"', 1) : std::string_view::npos;
    if (end != std::string_view::npos) entry = entry.substr(1, end - 1);
    if (entry.starts_with('#')) return "";
    if (end == std::string_view::npos && first_column.size() > most_entry_bytes) return first_column;
    return entry.find_first_not_of(",; ") == std::string_view::npos ? "" : entry;
}

}  // namespace

void allow_one_of(std::initializer_list<std::pair<std::string_view, bool>> options) {
    std::vector<std::string_view> given;
    for (const auto& [name, is_given] : options) {
        if (is_given) given.push_back(name);
    }
    if (given.size() > 1)
        throw Error(fmt::format("--{} cannot be used together. Give one of them.", fmt::join(given, " and --")));
}

std::vector<Move> read_spelled_moves(const Game& game, const Position& start, std::string_view text,
                                     const std::optional<std::string>& notation) {
    if (!notation) return read_moves(game, start, text);
    return read_moves(game, start, game.notation().respell(start, text, *notation));
}

GameRecord read_record(const Game& game, const PositionInput& input, std::size_t memory_cap) {
    if (input.entry) return read_entry(game, *input.entry, input, memory_cap);
    allow_one_of({{"position", input.position.has_value()}, {"position-file", !input.position_file.empty()}});
    std::optional<std::string> text = input.position;
    if (!input.position_file.empty()) text = read_text_file(input.position_file, most_position_mebibytes);
    std::optional<std::string> last = input.last_move;
    if (last && !text) throw Error("--last-move needs the board that it led to. Add --position, or use --moves.");
    if (!text) return record_of(game, game.start(input.to_move), input.moves, input);

    memory_for_position(*text, memory_cap);
    if (last && input.notation) last = game.notation().respell(game.start(std::nullopt), *last, *input.notation);
    const Position start = last ? game.notation().read_position_after(*text, input.to_move, *last)
                                : game.read_position(*text, input.to_move);
    return record_of(game, start, input.moves, input);
}

// If it is neither a position nor a move list, the error is about the one that it looks more like.
GameRecord read_entry(const Game& game, std::string_view entry, const PositionInput& input, std::size_t memory_cap) {
    if (entry.size() > most_entry_bytes)
        throw Error(fmt::format("it is over the limit of {} MiB.", most_position_mebibytes));
    memory_for_position(entry, memory_cap);
    const auto as_moves = [&] { return record_of(game, game.start(input.to_move), entry, input); };
    const auto as_position = [&](std::string_view text) {
        const Position position = game.read_position(text, input.to_move);
        return GameRecord{position, {}, position};
    };
    // A board may show its free cells by their numbers, but here those are moves.
    const bool is_numbers = entry.find_first_not_of("0123456789 ,") == std::string_view::npos;
    if (is_numbers && has_any(game.write_position(game.start(std::nullopt)), ".")) return as_moves();
    try {
        return as_position(entry);
    } catch (const Error& no_position) {
        // A spreadsheet's further columns may follow the rows.
        const std::string_view first = entry.substr(0, entry.find(','));
        if (first != entry && entry.rfind('/') < first.size() && has_any(first.substr(0, first.rfind('/')), "XOxo."))
            return as_position(first);
        try {
            return as_moves();
        } catch (const Error&) {
            if ((has_any(entry, "/") && has_any(entry, "XO")) || has_any(entry, ";.")) throw no_position;
            throw;
        }
    }
}

BatchFile::BatchFile(const std::string& path, std::stop_token stop) : file_(path) { file_.stop_at(std::move(stop)); }

std::vector<BatchFile::Entry> BatchFile::read_some() {
    std::vector<Entry> entries;
    while (entries.empty() || file_.has_read_a_line_ahead()) {
        const std::optional<std::string> line = file_.read_line(most_entry_bytes + 1);
        if (!line) break;
        ++line_;
        if (const std::string_view entry = entry_of(*line); !entry.empty())
            entries.push_back({line_, std::string(entry)});
    }
    return entries;
}

}  // namespace zermelo::detail
