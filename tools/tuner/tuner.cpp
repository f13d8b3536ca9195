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
#include "topologies/cube.hpp"
#include "topologies/grid.hpp"

namespace zermelo::tuner {
namespace {

using games::OrderingWeights;

// A search that reaches this many nodes counts as if it had ended there, so that bad weights cannot stall a run.
constexpr std::uint64_t most_nodes = 30'000;
// One opening is a noisy guide. With a few times this gain, the weights wander more than they descend.
constexpr double first_gain = 0.08;

// The ints that a structure of weights consists of.
template <class Weights>
auto numbers_of(const Weights& weights) {
    return std::bit_cast<std::array<int, sizeof(Weights) / sizeof(int)>>(weights);
}

using Numbers = decltype(numbers_of(OrderingWeights{}));
using Point = std::array<double, Numbers().size()>;

// The nearest weights that a search can use.
OrderingWeights weights_at(const Point& point) {
    Numbers numbers;
    std::ranges::transform(point, numbers.begin(), [](double x) { return static_cast<int>(std::lround(x)); });
    auto weights = std::bit_cast<OrderingWeights>(numbers);
    for (games::SideWeights* side : {&weights.attacker, &weights.defender}) {
        for (int& urgency : side->own) urgency = std::clamp(urgency, 1, games::most_urgency);
        for (int& urgency : side->theirs) urgency = std::clamp(urgency, 1, games::most_urgency);
    }
    return weights;
}

Point moved(Point point, const Point& direction, double distance) {
    for (std::size_t i = 0; i < point.size(); ++i) point[i] += distance * direction[i];
    return point;
}

// Draws the openings of one game, and solves them.
class Trial {
public:
    // `game` refers to the weights that are being tried.
    Trial(std::unique_ptr<Game> game, int stones, const Problem& problem, std::mt19937_64& random)
        : game_(std::move(game)),
          search_(solvers::make_erased_search(*game_, {.solver = problem.solver, .memory = 16 << 20})),
          goal_(problem.goal),
          stones_(stones) {
        while (std::ssize(held_out_) < problem.held_out) {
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
        solvers::evaluate(*search_, opening, goal_, budget);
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
    solvers::Goal goal_;
    int stones_;
    std::map<AnyKey, Position> held_out_;
};

std::vector<Trial> trials_of(const Problem& problem, const OrderingWeights& weights, std::mt19937_64& random) {
    std::vector<detail::TopologyKind> topologies = games::grid_kinds();
    topologies.push_back(games::cube_kind());
    detail::Registry registry(games::read_rule_file);
    for (const auto& topology : topologies)
        registry.add(games::line_game_kind(topology, games::LineRule::normal, "", weights));
    std::vector<Trial> trials;
    for (const auto& [spec, stones] : problem.openings)
        trials.emplace_back(registry.make_game(spec), stones, problem, random);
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

std::string braced(const games::EffortModel& model) {
    return fmt::format("{{{}, {}, {}}}", model.bias, braced(model.position_weights), braced(model.move_weights));
}

std::string braced(const games::SideWeights& side) {
    return fmt::format("{{{},\n     {},\n     {},\n     {}}}", braced(side.own), braced(side.theirs),
                       braced(side.success), braced(side.failure));
}

}  // namespace

Problem problem_without_gravity() {
    constexpr games::SideWeights neutral{{16, 16, 16, 16}, {16, 16, 16, 16}, {256, {}, {}}, {256, {}, {}}};
    constexpr games::EffortModel model{40, {20, 20, 20, 20, 20}, {20, 20, 20, 20, 20}};
    constexpr games::SideWeights perturbation{{12, 8, 4, 2}, {12, 8, 4, 2}, model, model};
    return {{{"plane:w=7,h=4,k=4", 3},
             {"plane:w=8,h=4,k=4", 4},
             {"plane:w=9,h=4,k=4", 4},
             {"plane:w=6,h=5,k=4", 3},
             {"plane:w=7,h=7,k=5", 9},
             {"plane:w=8,h=7,k=5", 13},
             {"plane:w=7,h=7,k=5,rule=maker-breaker", 8},
             {"cylinder:w=6,h=6,k=5", 10},
             {"torus:w=6,h=6,k=5", 9},
             {"klein:w=6,h=6,k=5", 9},
             {"cube:n=4,d=3", 8}},
            solvers::Solver::dfpn,
            solvers::Goal::value,
            {neutral, neutral, games::fitted_weights.gravity},
            {perturbation, perturbation, {}}};
}

// A line with no other free cell is a win or a forced block. `threats` has dealt with those, so their weights stay.
Problem problem_with_gravity() {
    return {{{"plane:w=6,h=4,k=4,gravity=true", 4},
             {"plane:w=6,h=5,k=4,gravity=true", 8},
             {"plane:w=7,h=5,k=4,gravity=true", 10},
             {"plane:w=7,h=6,k=4,gravity=true", 12}},
            solvers::Solver::alphabeta,
            solvers::Goal::distance,
            {games::fitted_weights.attacker, games::fitted_weights.defender, {}},
            {{}, {}, {20, 20, 20, 20, {6, 6}, {0, 3, 3, 3}, {0, 3, 3, 3}}}};
}

Fit fit(const Problem& problem, const OrderingWeights& start, int steps, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    OrderingWeights weights = start;  // those that the games use
    std::vector<Trial> trials = trials_of(problem, weights, random);
    const double before = held_out_log_nodes(trials);
    Point point;
    std::ranges::copy(numbers_of(start), point.begin());
    for (int step = 0; step < steps; ++step) {
        // Both shrink by the method's usual exponents.
        const double distance = std::pow(step + 1, -0.101);
        const double gain = first_gain * std::pow(1 + 10.0 * step / steps, -0.602);
        Point direction;
        std::ranges::transform(numbers_of(problem.perturbation), direction.begin(),
                               [&](int size) { return random() % 2 == 0 ? size : -size; });
        Trial& trial = trials[step % trials.size()];
        const Position opening = trial.draw(random);
        const auto loss_at = [&](double offset) {
            weights = weights_at(moved(point, direction, offset));
            return trial.log_nodes(opening);
        };
        const double slope = (loss_at(distance) - loss_at(-distance)) / (2 * distance);
        point = moved(point, direction, -gain * slope);
        // Past a bound the loss is flat, and nothing would draw a weight back.
        weights = weights_at(point);
        const Numbers allowed = numbers_of(weights);
        for (std::size_t i = 0; i < point.size(); ++i)
            point[i] = std::clamp(point[i], allowed[i] - 0.5, allowed[i] + 0.5);
    }
    return {weights, before, held_out_log_nodes(trials)};
}

std::string initialiser_of(const OrderingWeights& weights) {
    const games::GravityWeights& gravity = weights.gravity;
    return fmt::format(
        "inline constexpr OrderingWeights fitted_weights{{\n    {},\n    {},\n    {{{}, {}, {}, {}, {}, {}, {}}}}};\n",
        braced(weights.attacker), braced(weights.defender), gravity.per_win, gravity.per_playable_win,
        gravity.per_uncovered_win, gravity.per_kept_win, braced(gravity.for_upper_cell), braced(gravity.per_own_line),
        braced(gravity.per_blocked_line));
}

}  // namespace zermelo::tuner
