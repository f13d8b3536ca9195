#include "cli/walking.hpp"

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/resources.hpp"

namespace zermelo::cli {
namespace {

ExitCode walk_each(const Invocation& call, const Game& game, const std::function<void(solvers::Traversal&)>& work) {
    return answer_positions(call, game, [&](const Position& position, solvers::Budget& budget) {
        try {
            solvers::Traversal walk(game, position, budget);
            work(walk);
            return solvers::Stop::none;
        } catch (const solvers::Stopped&) {
            Json report = identify(game, position);
            report["stopped"] = json_of(budget.stopped());
            call.console.report(report, call.arguments.has("batch") ? "stopped\n" : "");
            if (!call.console.is_kept()) Console::complain("not finished. " + explain(budget.stopped()));
            return budget.stopped();
        }
    });
}

}  // namespace

ExitCode walk_positions(const Invocation& call, const Game& game, const WalkAnswerer& answer) {
    return walk_each(call, game, [&](solvers::Traversal& walk) {
        ProgressLine progress(walk.settled_budget());
        const solvers::Heartbeat heartbeat(walk.settled_budget(), [&] { progress.show(); });
        Json report = identify(game, walk.start());
        const std::string text = answer(walk, report);
        report["stopped"] = nullptr;
        progress.erase();
        call.console.report(report, text);
    });
}

ExitCode list_positions(const Invocation& call, const Game& game,
                        const std::function<void(solvers::Traversal&)>& list) {
    return walk_each(call, game, [&](solvers::Traversal& walk) {
        // Output is buffered, but what is found must not wait for a slow search of what follows.
        const solvers::Heartbeat heartbeat(walk.settled_budget(), call.console.is_kept() ? nullptr : Console::flush);
        list(walk);
    });
}

}  // namespace zermelo::cli
