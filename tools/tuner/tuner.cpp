#include "tuner/tuner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <random>

#include "line/line_game.hpp"
#include "line/rule_file.hpp"
#include "search/solve.hpp"
#include "topologies/grid.hpp"

namespace zermelo::tuner {
namespace {

using games::GravityWeights;

// A search that reaches this many nodes counts as if it had ended there, so that bad weights cannot stall a run.
constexpr std::uint64_t most_nodes = 30'000;
// One opening is a noisy guide. With a few times this gain, the weights wander more than they descend.
constexpr double first_gain = 0.08;
constexpr int held_out_of_each_game = 30;
// How far each weight is moved at first. A line with no other free cell is a win or a forced block. `threats` has dealt
// with those, so their weights stay.
constexpr GravityWeights perturbation{20, 20, 20, 20, {6, 6}, {0, 3, 3, 3}, {0, 3, 3, 3}};

// The ints that a structure of weights consists of.
template <class Weights>
auto numbers_of(const Weights& weights) {
    return std::bit_cast<std::array<int, sizeof(Weights) / sizeof(int)>>(weights);
}

using Numbers = decltype(numbers_of(GravityWeights{}));
using Point = std::array<double, Numbers().size()>;

GravityWeights weights_at(const Point& point) {
    Numbers numbers;
    std::ranges::transform(point, numbers.begin(), [](double x) { return static_cast<int>(std::lround(x)); });
    return std::bit_cast<GravityWeights>(numbers);
}

Point moved(Point point, const Point& direction, double distance) {
    for (std::size_t i = 0; i < point.size(); ++i) point[i] += distance * direction[i];
    return point;
}

// Draws the openings of one game, and solves them.
class Trial {
public:
    // `game` refers to the weights that are being tried.
    Trial(std::unique_ptr<Game> game, int stones, std::mt19937_64& random)
        : game_(std::move(game)),
          search_(solvers::make_erased_search(*game_, {.solver = solvers::Solver::alphabeta, .memory = 16 << 20})),
          stones_(stones) {
        while (std::ssize(held_out_) < held_out_of_each_game) {
            const Position opening = draw(random);
            held_out_.emplace(game_->key(opening), opening);
        }
    }

    // An unfinished opening that is not held out.
    Position draw(std::mt19937_64& random) const {
        std::vector<Move> moves;
        while (true) {
            Position position = game_->start(std::nullopt);
            for (int i = 0; i < stones_ && !game_->outcome(position); ++i) {
                game_->moves(position, moves);
                position = game_->play(position, moves[random() % moves.size()]);
            }
            if (!game_->outcome(position) && !held_out_.contains(game_->key(position))) return position;
        }
    }

    double log_nodes(const Position& opening) {
        solvers::Budget budget({.nodes = most_nodes});
        search_->clear();
        solvers::evaluate(*search_, opening, solvers::Goal::distance, budget);
        return std::log2(budget.nodes());
    }

    double held_out_log_nodes() {
        double sum = 0;
        for (const auto& [key, opening] : held_out_) sum += log_nodes(opening);
        return sum / static_cast<double>(held_out_.size());
    }

private:
    std::unique_ptr<Game> game_;
    std::unique_ptr<solvers::Search> search_;
    int stones_;
    std::map<AnyKey, Position> held_out_;
};

std::vector<Trial> trials_of(const std::vector<Openings>& openings, const GravityWeights& weights,
                             std::mt19937_64& random) {
    detail::Registry registry(games::read_rule_file);
    for (const auto& topology : games::grid_kinds())
        registry.add(games::line_game_kind(topology, games::LineRule::normal, "", weights));
    std::vector<Trial> trials;
    for (const auto& [spec, stones] : openings) trials.emplace_back(registry.make_game(spec), stones, random);
    return trials;
}

double held_out_log_nodes(std::vector<Trial>& trials) {
    double sum = 0;
    for (Trial& trial : trials) sum += trial.held_out_log_nodes();
    return sum / static_cast<double>(trials.size());
}

template <class Weights>
std::string braced(const Weights& weights) {
    return fmt::format("{{{}}}", fmt::join(numbers_of(weights), ", "));
}

}  // namespace

std::vector<Openings> usual_openings() {
    return {{"plane:w=6,h=4,k=4,gravity=true", 4},
            {"plane:w=6,h=5,k=4,gravity=true", 8},
            {"plane:w=7,h=5,k=4,gravity=true", 10},
            {"plane:w=7,h=6,k=4,gravity=true", 12}};
}

Fit fit(const std::vector<Openings>& openings, const GravityWeights& start, int steps, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    GravityWeights weights = start;  // those that the games use
    std::vector<Trial> trials = trials_of(openings, weights, random);
    const double before = held_out_log_nodes(trials);
    Point point;
    std::ranges::copy(numbers_of(start), point.begin());
    for (int step = 0; step < steps; ++step) {
        // Both shrink by the method's usual exponents.
        const double distance = std::pow(step + 1, -0.101);
        const double gain = first_gain * std::pow(1 + 10.0 * step / steps, -0.602);
        Point direction;
        std::ranges::transform(numbers_of(perturbation), direction.begin(),
                               [&](int size) { return random() % 2 == 0 ? size : -size; });
        Trial& trial = trials[step % trials.size()];
        const Position opening = trial.draw(random);
        const auto loss_at = [&](double offset) {
            weights = weights_at(moved(point, direction, offset));
            return trial.log_nodes(opening);
        };
        const double slope = (loss_at(distance) - loss_at(-distance)) / (2 * distance);
        point = moved(point, direction, -gain * slope);
    }
    weights = weights_at(point);
    return {weights, before, held_out_log_nodes(trials)};
}

std::string initialiser_of(const GravityWeights& weights) {
    return fmt::format("inline constexpr GravityWeights fitted_weights{{{}, {}, {}, {}, {}, {}, {}}};\n",
                       weights.per_win, weights.per_playable_win, weights.per_uncovered_win, weights.per_kept_win,
                       braced(weights.for_upper_cell), braced(weights.per_own_line), braced(weights.per_blocked_line));
}

}  // namespace zermelo::tuner
