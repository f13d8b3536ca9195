#pragma once

#include <concepts>
#include <ostream>

#include "zermelo/plugin.hpp"
#include "zermelo/solve.hpp"

// All of the library: a function for each command, with its options and its result. solve.hpp says how those are named,
// and explains the options that they share. All throw Error on bad input, and may be called from several threads.
namespace zermelo {

// A whole number of any size. It has no digits if a limit has stopped the counting.
struct Decimal {
    Decimal() = default;
    Decimal(std::integral auto number) : digits(std::to_string(number)) {}
    Decimal(const std::convertible_to<std::string_view> auto& text) : digits(text) {}

    friend bool operator==(const Decimal&, const Decimal&) = default;
    friend std::ostream& operator<<(std::ostream& stream, const Decimal& number) { return stream << number.digits; }

    std::string digits;
};

// The position that a result is about, and the limit that stopped the work, if one did.
struct Subject {
    std::string game, position;
    Player to_move = Player::x;
    std::string stopped;
};

// What is proved about a position.
struct Value {
    std::optional<Outcome> result;
    std::vector<Outcome> possible;
    std::optional<int> plies;
};

struct AnalyzeOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::string goal = "distance", solver = {};
    int threads = 0;
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> without = {}, plugins = {};
    std::filesystem::path weights = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    bool review = false, evaluate = false;
    std::string marks = {}, cell_order = {};
    std::filesystem::path batch = {};
    std::string column = {};
    std::filesystem::path table = {};
};

struct MoveValue : Value {
    std::string move, move_name;
    bool best = false;
    std::optional<int> estimate;
    std::optional<int> score = {};
    std::optional<ScoreBounds> score_bounds = {};
};

struct ReviewedMove {
    int ply = 0;
    Player player = Player::x;
    std::string move, move_name;
    std::optional<Outcome> before, after;
    std::optional<bool> mistake;
    std::string better, better_name;
};

struct Analysis : Solution {
    std::vector<MoveValue> moves;
    std::vector<ReviewedMove> review;
    std::optional<int> estimate;
};

struct CountOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> plugins = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::optional<int> perft = {};
    std::string marks = {}, cell_order = {};
};

struct Count : Subject {
    Decimal positions, games, perft;
    std::uint64_t positions_up_to_symmetry = 0;
    bool symmetries_known = false;
    std::map<Outcome, Decimal> outcomes;
    std::optional<int> plies;
    bool endless = false;  // if so, the games are not counted
};

struct ListedGame {
    Decimal index;
    std::vector<std::string> line;
    std::optional<Outcome> result;
};

struct LinesOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::string solver = {};
    int threads = 0;
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> without = {}, plugins = {};
    std::filesystem::path weights = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::string policy = "distance";
    bool up_to_symmetry = false, count = false;
    std::optional<Decimal> index = {};
    std::optional<std::string> rank = {};
    std::function<void(const ListedGame&)> visit = {};  // gets each game of a list, which is then not kept
    std::string marks = {}, cell_order = {};
    std::filesystem::path table = {};
};

// With `index` or `rank` it is that game. A list has its `count`, and without `visit` also its `games`.
struct Listing : Subject, ListedGame {
    std::string policy;
    bool up_to_symmetry = false;
    Decimal count;
    std::vector<ListedGame> games;
};

struct TabulateOptions {
    std::filesystem::path out = {};  // without one, the table is only counted
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    int threads = 0;
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> without = {}, plugins = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::string marks = {}, cell_order = {};
};

// Its counts are empty if a limit has stopped it.
struct Tabulation : Subject, Value {
    std::optional<std::uint64_t> positions, positions_up_to_symmetry;
    bool symmetries_known = false;
    std::map<Outcome, std::uint64_t> outcomes;
    std::optional<int> longest;
    std::string table;
    std::optional<std::uint64_t> bytes;
    int threads = 0;
    std::uint64_t nodes = 0;
    double seconds = 0;
};

struct ExportOptions {
    std::filesystem::path out = {};
    bool up_to_symmetry = false;
    std::optional<std::uint64_t> sample = {};
    std::uint64_t seed = 1;
    std::size_t memory = std::size_t{1} << 30;
    std::vector<std::string> plugins = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
};

struct Export {
    std::string game = {}, out = {}, stopped = {};
    std::uint64_t rows = 0;
    double seconds = 0;
};

struct TrainOptions {
    std::filesystem::path out = {};
    std::uint64_t positions = 10'000'000, seed = 1;
    int threads = 0;
    std::optional<double> time_limit = {};
    std::vector<std::string> plugins = {};
    std::filesystem::path weights = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    int random_games = 0;
};

struct Training {
    std::string game, weights, stopped;
    std::uint64_t positions = 0, seed = 0;
    double held_out_loss = 0, seconds = 0;
    std::optional<double> node_ratio = {};
    int samples = 0;
};

struct VerifyOptions {
    std::optional<std::string> moves = {}, game = {};
    std::size_t memory = std::size_t{1} << 30;
    std::vector<std::string> plugins = {};
    std::stop_token stop = {};  // a check that is stopped throws Error, since it has no verdict
    ProgressCallback progress = {};
    std::optional<std::string> notation = {};
};

struct Verification : Subject, Value {
    bool valid = false;
    std::string reason, rule_file, trusts, reply, reply_name;
    std::optional<std::uint64_t> nodes, bytes;
    std::optional<double> seconds;
    std::optional<int> within;
    std::optional<bool> wins;
    std::optional<std::uint64_t> positions;  // of a table
    std::optional<int> score;
    std::optional<ScoreBounds> score_bounds;
    std::vector<std::string> trusted;
    std::optional<std::uint64_t> parts;  // of a proof
};

// `play` gives the move of the engine `opponent`, and `match` plays the games of the two that `match` names.
// Limits hold for each move. If `play` is stopped it throws Error, since it has no move.
struct PlayOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::string solver = {};
    int threads = 1;
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> without = {}, plugins = {};
    std::filesystem::path weights = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};  // after each move of a match
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::string opponent = {}, match = {};
    std::optional<int> games = {}, depth = {};
    std::uint64_t seed = 1;
    std::string marks = {}, cell_order = {};
    std::filesystem::path table = {};
};

struct EngineMove {
    std::string move, move_name;
    Player player = Player::x;
    std::optional<Outcome> result;
    std::optional<int> plies, estimate, depth;
};

struct MatchGame {
    int number = 0;
    std::string x, o;
    Outcome result = Outcome::draw;
    std::vector<std::string> line, line_names;
};

struct Match : Subject {
    std::vector<std::string> engines;
    int games = 0, wins = 0, draws = 0, losses = 0;
    double score = 0, longest_move_seconds = 0;
    std::vector<MatchGame> played;
};

struct TreeOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::string goal = "value", solver = {};
    int threads = 1;
    std::size_t memory = std::size_t{1} << 30;
    std::optional<double> time_limit = {};
    std::optional<std::uint64_t> node_limit = {};
    std::vector<std::string> without = {}, plugins = {};
    std::filesystem::path weights = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    int depth = 3, max_nodes = 60;
    std::string marks = {}, cell_order = {};
};

struct TreeNode {
    std::string move, move_name, position, source;
    Player to_move = Player::x;
    std::optional<int> value;
    std::vector<Outcome> possible;
    std::optional<ProofNumbers> numbers;  // the fields `proof` and `disproof`
    bool on_path = false, more = false;
    std::vector<std::string> cut, left_out;
    std::vector<TreeNode> children;
};

struct Tree : Subject, Value {
    std::string solver;
    std::uint64_t nodes = 0;
    TreeNode tree;
};

struct CheckGameOptions {
    std::string position = {}, moves = {};
    std::optional<Player> to_move = {};
    std::optional<double> time_limit = {};
    std::vector<std::string> plugins = {};
    std::stop_token stop = {};
    ProgressCallback progress = {};
    std::filesystem::path position_file = {};
    std::optional<std::string> last_move = {}, notation = {};
    std::uint64_t positions = 50'000;
    std::string marks = {}, cell_order = {};
};

struct GameFault {
    std::string kind, message;
    std::vector<std::string> moves;
    std::optional<std::vector<std::string>> other_moves;
};

struct GameCheck : Subject {
    std::optional<bool> conforms;
    std::uint64_t positions = 0, valued_positions = 0;
    bool complete = false;
    std::vector<GameFault> faults;
    std::vector<std::string> cycle;
};

struct InfoOptions {
    std::vector<std::string> plugins = {};
    bool lines = false;
};

struct Info : Subject {
    std::string name;
    std::uint64_t cells = 0, lines = 0;
    Decimal symmetries;
    bool symmetries_known = false;
    struct {
        Gluing left_right, top_bottom;
    } gluing = {};
    std::optional<std::vector<std::vector<std::string>>> line_list;
    std::string rules_text;
    bool has_draws = true, has_score = false;
};

struct ListOptions {
    std::vector<std::string> plugins = {};
};

struct ListEntry : About {
    std::string plugin = {};              // of a game or a topology
    std::vector<std::string> games = {};  // of a technique, unless it is the solvers'
};

struct List {
    std::vector<ListEntry> games, topologies, solvers, techniques;
};

#pragma GCC visibility push(default)

Analysis analyze(std::string_view game, const AnalyzeOptions& options = {});
Count count(std::string_view game, const CountOptions& options = {});
Listing lines(std::string_view game, const LinesOptions& options = {});
Tabulation tabulate(std::string_view game, const TabulateOptions& options = {});
Export export_table(const std::filesystem::path& file, const ExportOptions& options);
Training train(std::string_view game, const TrainOptions& options = {});
Verification verify(const std::filesystem::path& file, const VerifyOptions& options = {});
EngineMove play(std::string_view game, const PlayOptions& options = {});
Match match(std::string_view game, const PlayOptions& options = {});
Tree tree(std::string_view game, const TreeOptions& options = {});
GameCheck check_game(std::string_view game, const CheckGameOptions& options = {});
Info info(std::string_view game, const InfoOptions& options = {});
List list(const ListOptions& options = {});

// As --batch: each of `positions` is a board or a list of moves. With `column` they are the lines of a table, and with
// `batch` there are none, and the file is read. The results are in their order. After a `stop` there may be fewer
// results than positions, and the last may be unfinished.
std::vector<Solution> solve_many(std::string_view game, const std::vector<std::string>& positions,
                                 const SolveOptions& options = {});
std::vector<Analysis> analyze_many(std::string_view game, const std::vector<std::string>& positions,
                                   const AnalyzeOptions& options = {});

namespace detail {
void add_plugin(const zermelo_plugin* (*entry)(zermelo_reply*));
}

#pragma GCC visibility pop

// Offers a Rules or Topology class of this program to all later calls, as if a plugin had it, and returns its name.
template <class T>
std::string add_game() {
    detail::add_plugin(detail::export_plugin<T>);
    return T::about().name;
}

}  // namespace zermelo
