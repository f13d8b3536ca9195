#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "zermelo/error.hpp"
#include "zermelo/outcome.hpp"

// `solve` alone. zermelo.hpp has the other operations.
//
// An option is that of the command line with the same name, and has its default. A member of a result is the JSON field
// with the same name, and is empty where that is null or absent.
namespace zermelo {

// A glance at running work.
struct Progress {
    double seconds = 0;
    std::uint64_t nodes = 0;
    std::uint64_t positions = 0;         // that a batch has answered, or that `train` has learned from
    std::vector<Outcome> possible = {};  // what `solve` has not ruled out
    std::string status = {};             // more, for people
    std::string warning = {};            // something has failed or was guessed, and the work goes on
};

// It is called about ten times a second, on the thread that called the operation. What it throws ends the operation.
using ProgressCallback = std::function<void(const Progress&)>;

struct SolveOptions {
    std::string position = {};
    std::string moves = {};
    std::optional<Player> to_move = std::nullopt;
    std::string goal = "value";
    std::string solver = {};                          // empty for the fastest
    int threads = 0;                                  // 0 for all cores
    std::size_t memory = std::size_t{1} << 30;        // in bytes
    std::optional<double> time_limit = std::nullopt;  // in seconds
    std::optional<std::uint64_t> node_limit = std::nullopt;
    std::vector<std::string> without = {};
    std::vector<std::string> plugins = {};  // files; ZERMELO_PLUGIN_PATH is not read
    std::filesystem::path proof = {}, weights = {}, checkpoint = {};
    std::stop_token stop = {};  // ends the work as Ctrl-C does, with `stopped` set to "signal"
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::optional<double> checkpoint_every = {};  // in seconds
    std::string marks = {}, cell_order = {};
    std::filesystem::path batch = {};  // with `column`, only for solve_many
    std::string column = {};
    std::optional<int> within = {};  // in plies
    std::filesystem::path table = {};
    bool trust_hooks = false;
};

struct Solution {
    std::string game;
    std::string position;
    Player to_move = Player::x;
    std::optional<Outcome> result;  // empty while more than one outcome is possible
    std::vector<Outcome> possible;
    std::optional<int> plies;
    std::vector<std::string> line;
    std::string stopped;  // empty, "time", "nodes", "memory" or "signal"
    std::uint64_t nodes = 0;
    double seconds = 0;
    std::string best_move = {};
    bool line_complete = false;
    std::vector<std::string> winning_line = {};
    std::string solver = {};
    int threads = 0;
    std::string proof = {}, checkpoint = {};
    std::optional<std::uint64_t> proof_nodes = {}, proof_bytes = {};
    std::optional<double> proof_seconds = {}, checkpoint_seconds = {};
    std::uint64_t earlier_nodes = 0;
    std::string best_move_name = {};  // names are as the picture labels a move: "b2" for "4"
    std::vector<std::string> line_names = {}, winning_line_names = {};
    std::map<std::string, std::string> columns = {};  // the others of its row in a batch
    std::optional<int> within = {};
    std::optional<bool> wins = {};
    bool line_repeats = false;
    std::optional<int> score = {};
    std::optional<ScoreBounds> score_bounds = {};
};

// The search has ended, but its proof or its checkpoint could not be written.
class [[gnu::visibility("default")]] SaveError : public Error {
public:
    SaveError(const std::string& message, Solution found) : Error(message), solution(std::move(found)) {}

    Solution solution;
};

// `game` is a spec, such as "torus3". Throws Error on bad input. It may be called from several threads at once.
[[gnu::visibility("default")]] Solution solve(std::string_view game, const SolveOptions& options = {});

}  // namespace zermelo
