#include "benchmark/parts.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "search/make_search.hpp"
#include "search/solve.hpp"
#include "zermelo/plugin.hpp"

// The examples' own sources, without their entries.
#undef ZERMELO_PLUGIN
#define ZERMELO_PLUGIN(...)
#include "examples/domineering/domineering.cpp"
#include "examples/dots-and-boxes/dots_and_boxes.cpp"
#include "examples/nim/nim.cpp"
#include "examples/wild/wild.cpp"

namespace zermelo::benchmark {
namespace {

struct Effort {
    std::uint64_t nodes = 0;
    double seconds = std::numeric_limits<double>::infinity();
};

// Keeps the faster of `best` and a new run.
void time_search(solvers::Search& search, Effort& best) {
    solvers::Budget budget({.nodes = 200'000});
    solvers::evaluate(search, search.game().start(std::nullopt), solvers::Goal::value, budget);
    best = {budget.nodes(), std::min(best.seconds, budget.seconds())};
}

template <class R>
void compare(const std::string& text) {
    detail::Registry built_in = catalog::make_registry();
    built_in.add(detail::GameKind{R::about(),
                                  [](const Spec& spec) { return std::make_unique<GameOf<R>>(spec.text(), R(spec)); }});
    const std::unique_ptr<Game> compiled = built_in.make_game(text);
    const std::unique_ptr<Game> loaded =
        catalog::make_registry({ZERMELO_EXAMPLES "/" + R::about().name + ".so"}).make_game(text);

    for (const solvers::Solver solver : {solvers::Solver::alphabeta, solvers::Solver::pns, solvers::Solver::dfpn}) {
        Effort inside;
        Effort outside;
        for (int run = 0; run < 5; ++run) {
            time_search(*solvers::make_search(dynamic_cast<const GameOf<R>&>(*compiled), {.solver = solver}), inside);
            time_search(*catalog::make_search(*loaded, {.solver = solver}), outside);
        }
        if (inside.nodes != outside.nodes) throw Error(text + " takes other nodes as a plugin.");
        fmt::print("  {:<48}{:>12}{:>10.4f}{:>10.4f}  {:.2f}x\n", fmt::format("{} {}", text, name(solver)),
                   inside.nodes, inside.seconds, outside.seconds, outside.seconds / inside.seconds);
        std::fflush(stdout);
    }
}

}  // namespace

void run_plugins() {
    fmt::print("\n{:<50}{:>12}{:>10}{:>10}\n", "Plugins, one thread (seconds, best of 5 runs)", "nodes", "compiled",
               "plugin");
    compare<Nim>("nim:heaps=3-5-7-9-11-13");
    compare<Nim>("nim:heaps=5-7-9-11");
    compare<domineering::Domineering>("domineering7");
    compare<DotsAndBoxes>("dots-and-boxes:w=3,h=2");
    compare<Wild>("wild:w=4,h=4,k=4");
}

}  // namespace zermelo::benchmark
