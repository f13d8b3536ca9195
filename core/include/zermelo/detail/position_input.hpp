#pragma once

#include <filesystem>

#include "zermelo/detail/game.hpp"

// From what people write to a position. All of it throws Error.
namespace zermelo::detail {

inline constexpr std::size_t most_position_mebibytes = 1;
inline constexpr std::size_t most_position_bytes = most_position_mebibytes << 20;

// The options that choose a position.
struct PositionInput {
    std::optional<std::string> position = {};
    std::filesystem::path position_file = {};
    std::string moves = {};
    std::optional<Player> to_move = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::string marks = {}, cell_order = {};
    std::filesystem::path batch = {};
    std::string column = {};
    std::optional<std::string> entry = {};  // the one entry of the batch that is meant
    bool is_only_moves = false;             // no number in the entry is a label
    bool is_one_column = false;             // so that nothing may follow a board
};

struct GameRecord {
    Position start;
    std::vector<Move> moves;
    Position end;
};

// Each option comes with whether it is given.
void allow_one_of(std::initializer_list<std::pair<std::string_view, bool>> options);

GameRecord read_record(const Game& game, const PositionInput& input, std::size_t memory_cap);
// An entry of a batch is a position or a move list. Of `input`, only the options that say how to read it count.
GameRecord read_entry(const Game& game, std::string_view entry, const PositionInput& input, std::size_t memory_cap);

// Whether it has one mark for each cell, in a few kinds. It need not be a position.
bool looks_like_board(const Game& game, std::string_view text);
// Whether it may be a label or the name of a column, and not a slip in a move or a board.
bool looks_like_name(std::string_view text);

}  // namespace zermelo::detail
