#pragma once

#include <filesystem>

#include "zermelo/detail/game.hpp"
#include "zermelo/detail/input_file.hpp"

// From what people write to a position. All of it throws Error.
namespace zermelo::detail {

// The options that choose a position.
struct PositionInput {
    std::optional<std::string> position = {};
    std::filesystem::path position_file = {};
    std::string moves = {};
    std::optional<Player> to_move = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::filesystem::path batch = {};
    std::optional<std::string> entry = {};  // the one entry of the batch that is meant
};

struct GameRecord {
    Position start;
    std::vector<Move> moves;
    Position end;
};

// Each option comes with whether it is given.
void allow_one_of(std::initializer_list<std::pair<std::string_view, bool>> options);

GameRecord read_record(const Game& game, const PositionInput& input, std::size_t memory_cap);
// An entry of a batch is a position or a move list. Of `input`, only to_move and notation count.
GameRecord read_entry(const Game& game, std::string_view entry, const PositionInput& input, std::size_t memory_cap);
std::vector<Move> read_spelled_moves(const Game& game, const Position& start, std::string_view text,
                                     const std::optional<std::string>& notation);

// A batch has an entry on each line that is not to be skipped. It is read as it comes, so it may have any size.
class BatchFile {
public:
    struct Entry {
        std::size_t line;
        std::string text;  // if it is over the limit of a position it is cut, but still over it
    };

    explicit BatchFile(const std::string& path, std::stop_token stop = {});

    // Waits for one entry, and gives all that have come with it. There are none at the end, or after a stop.
    std::vector<Entry> read_some();

private:
    TextFile file_;
    std::size_t line_ = 0;
};

}  // namespace zermelo::detail
