#include "zermelo/detail/position_input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

bool has_any(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

bool has_only(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

bool succeeds(const auto& read) try {
    read();
    return true;
} catch (const Error&) {
    return false;
}

GameRecord record_of(const Game& game, const Position& start, std::vector<Move> moves) {
    const Position end = play_moves(game, start, moves);
    return {start, std::move(moves), end};
}

PasteOptions paste_options(const Game& game, const PositionInput& input) {
    PasteOptions options{input.to_move, input.last_move};
    if (!input.marks.empty()) options.marks = Alphabet::read(input.marks);
    if (!input.cell_order.empty()) options.cell_order = value_named(named_cell_orders, input.cell_order, "cell order");
    if (!input.last_move || !input.notation) return options;
    const SpelledMoves last =
        game.notation().respell(game.start(std::nullopt), loose_words(*input.last_move), input.notation);
    if (last.size() > 1) throw Error(fmt::format("--last-move {} is several moves.", quote(*input.last_move)));
    options.last_move = last.empty() ? std::nullopt : std::optional(last[0].own);
    return options;
}

// If the board cannot be read, the error names an option with which it can.
Position read_board(const Game& game, std::string_view text, PasteOptions options, Retyped& retyped) {
    const auto read = [&] {
        retyped = game.notation().retype(text, options);
        return game.read_position(retyped.position, retyped.to_move);
    };
    try {
        return read();
    } catch (const OptionNeeded&) {
        throw;
    } catch (const Error& error) {
        const bool has_assumed_digits = retyped.has_assumed_digits;
        const bool may_be_reordered =
            !options.cell_order && !options.last_move && game.notation().cells() != 0 &&
            (!retyped.position.empty() || looks_like_board(game, text) || has_any(text, "[\n"));
        std::vector<std::string_view> orders;
        for (const auto& [order, name, summary] : named_cell_orders) {
            options.cell_order = order;
            if (may_be_reordered && order != CellOrder::rows_down && succeeds(read)) orders.push_back(name);
        }
        if (!orders.empty())
            throw OptionNeeded(
                fmt::format("{} With --cell-order {} it can be read.", error.what(), fmt::join(orders, " or ")));
        if (!has_assumed_digits) throw;
        throw OptionNeeded(fmt::format("{} If 1 is not X, 2 not O or 0 not free, add --marks X,O,FREE.", error.what()));
    }
}

// A board or the record of a game, and then `input.moves`.
GameRecord read_pasted(const Game& game, std::string_view text, const PositionInput& input) {
    Retyped retyped;
    const Position start = read_board(game, text, paste_options(game, input), retyped);
    GameRecord record = record_of(game, start, read_moves(game, start, retyped.moves));
    const std::vector<Move> more = read_moves(game, record.end, input.moves, input.notation);
    std::vector<Move> by_labels;
    if (!retyped.labels.empty() && !input.notation &&
        succeeds([&] { by_labels = read_moves(game, record.end, input.moves, std::string(retyped.labels)); }) &&
        by_labels != more) {
        throw OptionNeeded(
            fmt::format("the board's labels are not Zermelo's, so the moves have two readings. Add --notation {} to "
                        "follow the labels, or --notation default.",
                        retyped.labels));
    }
    record.moves.insert(record.moves.end(), more.begin(), more.end());
    record.end = play_moves(game, record.end, more);
    return record;
}

// A small number at the end that is written unlike the moves before it: "4453 2", "4 4 5,2" or "h8 i9 2".
std::string_view possible_label(const Game& game, std::string_view entry) {
    const std::vector<MoveWord> words = loose_words(entry);
    if (words.size() < 2) return "";
    const MoveWord& last = words.back();
    if (!is_integer(last.text) || last.text.size() > 3 || !trim(entry).ends_with(last.text)) return "";
    const std::span before(words.begin(), words.end() - 1);
    const bool follows_names = std::ranges::none_of(before, is_integer, &MoveWord::text);
    const bool follows_run = game.notation().moves_run_together() && before[0].text.size() > last.text.size();
    const bool is_set_apart =
        before.size() > 1 ? std::ranges::count(before.subspan(1), last.punctuation(), &MoveWord::punctuation) == 0
                          : follows_run || has_any(last.gap, "]\"\t");
    return follows_names || is_set_apart ? last.text : "";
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

GameRecord read_record(const Game& game, const PositionInput& input, std::size_t memory_cap) {
    if (input.entry) return read_entry(game, *input.entry, input, memory_cap);
    if (!input.column.empty() && input.batch.empty()) throw Error("--column chooses a column of a batch. Add --batch.");
    allow_one_of({{"position", input.position.has_value()}, {"position-file", !input.position_file.empty()}});
    std::optional<std::string> text = input.position;
    if (!input.position_file.empty()) text = read_text_file(input.position_file, most_position_mebibytes);
    if (text) {
        memory_for_position(*text, memory_cap);
        return read_pasted(game, *text, input);
    }
    if (input.last_move) throw Error("--last-move needs the board that it led to. Add --position, or use --moves.");
    if (!input.marks.empty() || !input.cell_order.empty())
        throw Error("--marks and --cell-order say how a board is written. Add --position; for moves, use --notation.");
    const Position start = game.start(input.to_move);
    return record_of(game, start, read_moves(game, start, input.moves, input.notation));
}

// If it is neither a position nor a move list, the error is about the one that it looks more like.
GameRecord read_entry(const Game& game, std::string_view entry, const PositionInput& input, std::size_t memory_cap) {
    if (entry.size() > most_position_mebibytes << 20)
        throw Error(fmt::format("it is over the limit of {} MiB.", most_position_mebibytes));
    memory_for_position(entry, memory_cap);
    const auto as_position = [&] { return read_pasted(game, entry, input); };
    const auto as_moves = [&] {
        const Position start = game.start(input.to_move);
        const std::string_view label = has_any(input.column, "-") ? "" : possible_label(game, entry);
        const std::string_view rest = entry.substr(0, label.empty() ? 0 : label.data() - entry.data());
        if (!label.empty() && succeeds([&] { read_moves(game, start, rest, input.notation); })) {
            throw OptionNeeded(
                "its last number may be a move or a label. Put a tab before a label, or say which columns of the batch "
                "hold the moves: --column 1, or --column 1- for all.");
        }
        return record_of(game, start, read_moves(game, start, entry, input.notation));
    };
    if (trim(entry).empty()) return as_moves();
    if (!input.marks.empty() || !input.cell_order.empty()) return as_position();

    // A board may show its free cells by their numbers, but here those are moves.
    const bool is_numbers =
        has_only(entry, "0123456789 ,") && has_any(game.write_position(game.start(std::nullopt)), ".");
    if (is_numbers && !looks_like_board(game, entry)) return as_moves();
    GameRecord record;
    const bool has_marks = has_any(entry, "XO./") || game.notation().cells() == 0;
    if (has_marks && !is_numbers && succeeds([&] { record = as_position(); })) return record;
    try {
        return as_moves();
    } catch (const Error& error) {
        if (succeeds([&] { record = as_position(); })) return record;
        const bool has_no_move = std::string_view(error.what()).starts_with("move 1 ");
        const std::vector<MoveWord> words = loose_words(entry);
        const bool begins_like_move = !words.empty() && has_any(words[0].text, "0123456789") && !has_any(entry, "/");
        if (looks_like_board(game, entry) || (has_no_move && !begins_like_move && has_any(entry, "/;.|\nX")))
            return as_position();
        if (has_no_move && !begins_like_move && looks_like_name(entry))
            throw Error(fmt::format("{} is neither a position nor a list of moves.", quote(entry)));
        throw;
    }
}

bool looks_like_board(const Game& game, std::string_view text) {
    if (has_any(text, "3456789")) return false;
    const std::string visible = without_invisibles(text);
    std::set<std::string_view> kinds;
    int marks = 0;
    for (std::string_view rest = visible; !rest.empty(); rest.remove_prefix(first_character(rest).size())) {
        if (has_any(rest.substr(0, 1), " \t\n,;/|[]()'\"") || rest.starts_with("-1")) continue;
        kinds.insert(first_character(rest));
        ++marks;
    }
    return marks != 0 && marks == game.notation().cells() && kinds.size() <= 3;
}

bool looks_like_name(std::string_view text) {
    const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; };
    const auto is_no_stone = [&](char byte) { return is_letter(byte) && !has_any({&byte, 1}, "XOxo"); };
    return !std::ranges::search_n(text, 3, true, {}, is_letter).empty() &&
           std::ranges::count_if(text, is_no_stone) >= 2 && !has_any(text, "/;|");
}

}  // namespace zermelo::detail
