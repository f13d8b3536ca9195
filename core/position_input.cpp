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

struct ReadBoard {
    Retyped retyped;
    Position position;
};

ReadBoard read_board(const Game& game, std::string_view text, const PasteOptions& options) {
    const Retyped retyped = game.notation().retype(text, options);
    try {
        return {retyped, game.read_position(retyped.position, retyped.to_move)};
    } catch (const Error& error) {
        if (!retyped.has_assumed_digits) throw;
        throw OptionNeeded(fmt::format("{} If 1 is not X, 2 not O or 0 not free, add --marks X,O,FREE.", error.what()));
    }
}

// For a board that cannot be read as it stands.
std::vector<std::string_view> cell_orders_that_read(const Game& game, std::string_view text, PasteOptions options) {
    std::vector<std::string_view> orders;
    constexpr std::size_t longest_board = 1 << 16;
    const bool may_have_all_cells = std::ssize(text) >= game.notation().cells() && text.size() < longest_board;
    if (options.cell_order || options.last_move || game.notation().cells() == 0 || !may_have_all_cells) return orders;
    for (const Named<CellOrder>& order : std::span(named_cell_orders).subspan(1)) {
        options.cell_order = order.value;
        if (succeeds([&] { read_board(game, text, options); })) orders.push_back(order.name);
    }
    return orders;
}

// A board or the record of a game, and then `input.moves`.
GameRecord read_pasted(const Game& game, std::string_view text, const PositionInput& input) {
    const PasteOptions options = paste_options(game, input);
    ReadBoard board;
    try {
        board = read_board(game, text, options);
    } catch (const Error& error) {
        const bool names_order = std::string_view(error.what()).find("--cell-order") != std::string_view::npos;
        const std::vector<std::string_view> orders =
            names_order ? std::vector<std::string_view>() : cell_orders_that_read(game, text, options);
        if (orders.empty()) throw;
        throw OptionNeeded(
            fmt::format("{} With --cell-order {} it can be read.", error.what(), fmt::join(orders, " or ")));
    }
    GameRecord record = record_of(game, board.position, read_moves(game, board.position, board.retyped.moves));
    const std::vector<Move> more = read_moves(game, record.end, input.moves, input.notation);
    const std::string labels(board.retyped.label_notation);
    std::vector<Move> by_labels;
    if (!labels.empty() && !input.notation &&
        succeeds([&] { by_labels = read_moves(game, record.end, input.moves, labels); }) && by_labels != more) {
        throw OptionNeeded(
            fmt::format("the board's labels are not Zermelo's, so the moves have two readings. Add --notation {} to "
                        "follow the labels, or --notation default.",
                        labels));
    }
    record.moves.insert(record.moves.end(), more.begin(), more.end());
    record.end = play_moves(game, record.end, more);
    return record;
}

// Whether the last word is written unlike those before it: "4453 2", "4 4 5,2", "h8 i9 2" or "4 5 win".
bool ends_unlike_moves(const Game& game, std::span<const MoveWord> words) {
    const MoveWord& last = words.back();
    const std::span before = words.first(words.size() - 1);
    if (before.empty()) return is_integer(last.text) && last.punctuation().starts_with(',');
    if (!is_integer(last.text))
        return looks_like_name(last.text) && std::ranges::none_of(before, looks_like_name, &MoveWord::text) &&
               !has_any(last.text, "0123456789");
    if (last.text.size() > 3) return false;
    if (std::ranges::none_of(before, is_integer, &MoveWord::text)) return true;
    if (before.size() > 1)
        return std::ranges::count(before.subspan(1), last.punctuation(), &MoveWord::punctuation) == 0;
    // A score is at most the number of one side's stones.
    const bool may_be_score = 2 * std::stoi(std::string(last.text)) <= game.notation().cells();
    const bool follows_run = before[0].text.size() > last.text.size() || (before[0].text.size() > 1 && may_be_score);
    return (game.notation().moves_run_together() && follows_run) || last.text.starts_with('-') ||
           has_any(last.gap, "]\"\t");
}

// Throws OptionNeeded if the entry may be a list of moves with a label after it, or with its number before it.
void refuse_labels(const Game& game, const Position& start, std::string_view entry, const PositionInput& input) {
    const std::vector<MoveWord> words = loose_words(entry);
    if (words.empty() || input.is_only_moves) return;
    const auto reads = [&](const char* first, const char* last) {
        return succeeds([&] { read_moves(game, start, {first, last}, input.notation); });
    };
    const bool has_number = words.size() > 1 && !input.notation && is_integer(words[0].text) &&
                            std::ranges::none_of(std::span(words).subspan(1), is_integer, &MoveWord::text) &&
                            reads(words[1].text.data(), entry.data() + entry.size());
    const bool has_label = trim(entry).ends_with(words.back().text) && ends_unlike_moves(game, words) &&
                           reads(entry.data(), words.back().text.data());
    if (!has_number && !has_label) return;
    throw OptionNeeded(
        fmt::format("{} may be a move or a label. Say which columns of the batch hold the moves: --column {}, or "
                    "--column 1- for all.",
                    quote((has_number ? words.front() : words.back()).text), has_number ? 2 : 1));
}

GameRecord read_listed_moves(const Game& game, std::string_view entry, const PositionInput& input) {
    const Position start = game.start(input.to_move);
    refuse_labels(game, start, entry, input);
    return record_of(game, start, read_moves(game, start, entry, input.notation));
}

// For an entry that is neither a position nor a list of moves.
void refuse_unless_like_moves(const Game& game, std::string_view entry, const PositionInput& input,
                              const std::exception_ptr& no_position) {
    const std::vector<MoveWord> words = loose_words(entry);
    const std::string_view first = words.empty() ? "" : words[0].text;
    const bool begins_with_move =
        (has_any(first, "0123456789") && !has_any(entry, "/")) ||
        (!words.empty() && succeeds([&] { read_moves(game, game.start(input.to_move), first); }));
    if (looks_like_board(game, entry) || (!begins_with_move && has_any(entry, "/;.|\nX")))
        std::rethrow_exception(no_position);
    if (!begins_with_move && looks_like_name(entry))
        throw Error(fmt::format("{} is neither a position nor a list of moves.", quote(entry)));
}

// Without what follows "XO./.X./...", after a comma.
std::string_view without_later_columns(std::string_view entry) {
    const std::string_view first = entry.substr(0, entry.find(','));
    return entry.rfind('/') < first.size() && has_any(first.substr(0, first.rfind('/')), "XOxo.") ? first : entry;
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
    if (entry.size() > most_position_bytes)
        throw Error(fmt::format("it is over the limit of {} MiB.", most_position_mebibytes));
    memory_for_position(entry, memory_cap);
    if (trim(entry).empty()) return read_listed_moves(game, entry, input);
    if (!input.marks.empty() || !input.cell_order.empty()) return read_pasted(game, entry, input);
    // A board may show its free cells by their numbers, but here those are moves.
    const bool is_numbers =
        has_only(entry, "0123456789 ,") && has_any(game.write_position(game.start(std::nullopt)), ".");
    if (is_numbers && !looks_like_board(game, entry)) return read_listed_moves(game, entry, input);

    GameRecord record;
    std::exception_ptr no_position;
    const auto reads_as_position = [&] {
        try {
            record = read_pasted(game, entry, input);
        } catch (const Error&) {
            no_position = std::current_exception();
            const std::string_view board = without_later_columns(entry);
            return !input.is_one_column && board != entry &&
                   succeeds([&] { record = read_pasted(game, board, input); });
        }
        return true;
    };
    if (!is_numbers && (has_any(entry, "XO./") || game.notation().cells() == 0) && reads_as_position()) return record;
    try {
        return read_listed_moves(game, entry, input);
    } catch (const Error&) {
        if (!no_position && reads_as_position()) return record;
        refuse_unless_like_moves(game, entry, input, no_position);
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
    const auto is_wanted = [&](char byte, bool /*any*/) { return is_letter(byte); };
    return std::search_n(text.begin(), text.end(), 3, true, is_wanted) != text.end() &&
           std::ranges::count_if(text, is_no_stone) >= 2 && !has_any(text, "/;|");
}

}  // namespace zermelo::detail
