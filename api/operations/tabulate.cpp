#include "operations/open_table.hpp"
#include "operations/results.hpp"
#include "operations/stored_work.hpp"
#include "retrograde/tabulator.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::api {
namespace {

// Under the lock the temporary name can be fixed, so that kills leave one such file at most.
std::uint64_t store_table(const tablebase::TableFile& table, const std::filesystem::path& path,
                          solvers::Budget& budget) {
    detail::AtomicFile file(path, detail::beside(path, "new"));
    const std::uint64_t bytes = table.write([&](std::string_view piece) {
        if (!budget.poll()) throw solvers::Stopped();
        file.write(piece);
    });
    file.commit();
    return bytes;
}

}  // namespace

Context check(SharedSetup setup, const Request<TabulateOptions>& request) {
    Context context(std::move(setup), request);
    if (!request.options.out.empty()) context.check_output("out", request.options.out);
    return context;
}

Tabulated run(Context& context, const GameRecord& record, const TabulateOptions& options) {
    const Game& game = context.game();
    const solvers::SearchOptions& given = context.search_options;
    solvers::Budget& budget = context.fresh_budget();
    Tabulated tabulated(context, record.end);
    std::string stage;
    const solvers::Heartbeat heartbeat(budget, [&] { context.report(budget, {.status = stage}); });
    solvers::TablePlan plan{
        .game = game, .start = record.end, .origin = record.end, .options = given, .on_stage = [&](std::string now) {
            stage = std::move(now);
        }};
    plan.header.subject = {game.spec(), context.setup->recipe.rule_file, exact_text(game, record.end),
                           tabulated.to_move};
    std::optional<detail::FileLock> lock;
    if (!options.out.empty()) {
        lock.emplace(options.out, "tabulation");
        plan.header.sample = sample_of_rules(*context.setup, record.end);
        plan.work_file = detail::beside(options.out, "work");
    }
    std::error_code absent;
    const bool had_work = std::filesystem::exists(plan.work_file, absent);
    try {
        const auto table =
            std::make_shared<solvers::Tablebase>(solvers::Tablebase{tabulate(plan, budget), record.end, record.end});
        stage = "writing";
        const std::optional bytes = lock ? std::optional(store_table(table->file, options.out, budget)) : std::nullopt;
        std::filesystem::remove(plan.work_file, absent);
        static_cast<Tabulation&>(tabulated) = summary_of({context.setup, table}, given.memory);
        tabulated.table = options.out;
        tabulated.bytes = bytes;
    } catch (const solvers::NoRoom& refusal) {
        tabulated.refusal = refusal.what();
        if (!had_work) std::filesystem::remove(plan.work_file, absent);
    } catch (const solvers::Stopped&) {
        tabulated.work_file = plan.work_file;
    }
    if (!tabulated.result) {
        tabulated.stopped = stop_name(budget.stopped());
        tabulated.possible = solvers::Proved().possible;
    }
    tabulated.threads = given.threads;
    tabulated.nodes = budget.nodes();
    tabulated.seconds = detail::to_microseconds(budget.seconds());
    return tabulated;
}

}  // namespace zermelo::api
