#include "driver.hpp"

#include <fmt/format.h>

#include "command.hpp"
#include "operations/stored_work.hpp"
#include "remote_check.hpp"
#include "remote_executor.hpp"
#include "text/pages.hpp"
#include "worker.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::cluster {
namespace {

// Where the workers are.
struct Site {
    std::optional<int> workers;
    std::optional<std::string> scheduler;

    void describe(api::Form& form) {
        constexpr int most_local_workers = 256;
        form.number(workers, {"workers", "N", "start so many workers on this machine (default: one for each core)"}, 1,
                    most_local_workers);
        form.text(scheduler, {"scheduler", "ADDRESS", "use the workers of this Dask scheduler instead"});
        form.allow_one_of({"workers", "scheduler"});
    }
};

struct ClusterRequest : api::Request<SolveOptions> {
    Site site;
    std::filesystem::path journal;
    std::optional<std::uint64_t> job_nodes;
};

void describe(ClusterRequest& request, api::Form& form) {
    api::describe(request, form);
    request.site.describe(form);
    form.file(request.journal,
              {"journal", "FILE", "keep each job's result there, and go on from it", api::Option::Kind::output});
    form.number(request.job_nodes,
                {"job_nodes", "N", "split a job after so many (default: a share of the work so far)"}, 1,
                solvers::without_end - 1);
}

struct CheckRequest {
    VerifyOptions options;
    Site site;
};

void describe(CheckRequest& request, api::Form& form) {
    api::describe(request.options, form);
    request.site.describe(form);
}

const api::OptionList& check_options() {
    static const api::OptionList all = [] {
        api::OptionList options = api::options_of<CheckRequest>();
        std::erase_if(options,
                      [](const api::Option& option) { return option.name == "moves" || option.name == "notation"; });
        std::ranges::find(options, "memory", &api::Option::name)->help = "of each worker, and of the driver";
        return options;
    }();
    return all;
}

const api::OptionList& driver_options() {
    static const api::OptionList all = [] {
        api::OptionList options = api::options_of<ClusterRequest>();
        std::erase_if(options, [](const api::Option& option) {
            return option.name == "batch" || option.name == "column" || option.name == "table" ||
                   option.name == "trust_hooks" || option.name.starts_with("checkpoint");
        });
        const auto help = [&](std::string_view name) -> auto& {
            return std::ranges::find(options, name, &api::Option::name)->help;
        };
        help("solver") = "of each worker: alphabeta, pns or dfpn (default: the fastest for the game)";
        help("threads") = "of each worker (default: as many as Dask gives it, which here is 1)";
        help("memory") = "of each worker, such as 512M, and at least 16M";
        help("time_limit") = "of this run, such as 30s or 5m";
        help("node_limit") = "of this run, on all workers together";
        return options;
    }();
    return all;
}

// The driver reads under the workers' cap, unless they are on other machines: only they know how much memory those
// have.
ClusterRequest read_request(Json given) {
    if (given.contains("scheduler") && given.contains("memory") &&
        detail::read_bytes(api::text_of(given["memory"]), "--memory") >= detail::least_memory)
        given.erase("memory");
    auto request = api::read_options<ClusterRequest>(given);
    if (request.options.solver == "minimax")
        throw Error("a job of minimax cannot be split. Use --solver dfpn, pns or alphabeta.");
    const std::filesystem::path& proof = request.options.proof;
    if (!proof.empty() && !request.journal.empty() && detail::beside(proof, "") == detail::beside(request.journal, ""))
        throw Error("--journal and --proof name the same file. Give each its own.");
    request.options.stop = shell::interrupt();
    return request;
}

// What a journal is about.
Json subject_of(const api::Context& context, const Position& position) {
    Json subject = api::identify(context.game(), position);
    subject.update({{"goal", name(context.goal)}, {"rule_file", context.setup->recipe.rule_file}});
    const std::string sample = api::sample_of_rules(*context.setup, position);
    if (!sample.empty()) subject["rules_sample"] = sample;
    return subject;
}

// It is `solve`, with a search that has workers do its jobs.
shell::ExitCode drive(const shell::Call& call, const Connect& connect) {
    const ClusterRequest request = read_request(call.given);
    api::Context context = prepare(*call.catalog, request);
    if (context.tabulates())
        throw Error("retrograde, which games with cycles need, does not run on a cluster. Use \"zermelo tabulate\".");
    if (context.goal == solvers::Goal::score)
        throw Error("--goal score does not run on a cluster. Use \"zermelo solve\".");
    const api::GameRecord record = context.record();
    RemoteExecutor executor(context.game());
    auto own_search =
        std::make_unique<solvers::JobSearch>(context.game(), context.search_options, executor, request.job_nodes);
    solvers::JobSearch& search = *own_search;
    context.use_search(std::move(own_search));
    context.progress = [&](Progress progress) {
        progress.status = fmt::format("{} jobs  {}", search.jobs(), progress.status);
        shell::show_progress(progress);
    };

    const std::string journal = request.journal;
    if (!journal.empty()) context.check_output("journal", journal);
    const std::uint64_t earlier_nodes =
        journal.empty() ? 0 : executor.open_journal(journal, subject_of(context, record.end), search);
    shell::catch_interrupts();
    const int fitting = std::max(solvers::available_cores() / std::max(request.options.threads, 1), 1);
    executor.use(
        connect(configuration_of(context, call.given), request.site.scheduler, request.site.workers.value_or(fitting)));
    executor.workers();

    std::optional<std::uint64_t> jobs_of_search;
    api::Solved solved = run(context, record, request.options, [&](auto&&... more) {
        jobs_of_search = search.jobs();
        return search.write_proof(record.end, more...);
    });
    solved.threads = executor.most_threads();
    const std::uint64_t jobs = jobs_of_search.value_or(search.jobs());
    Json json = json_of(solved);
    json.update({{"workers", executor.most_workers()},
                 {"jobs", jobs},
                 {"journal", journal.empty() ? Json() : Json(journal)},
                 {"earlier_nodes", earlier_nodes}});
    std::string lines = fmt::format("Cluster:   {} on {}\n", detail::write_count(jobs, "job", "jobs"),
                                    detail::write_count(executor.most_workers(), "worker", "workers"));
    if (!journal.empty()) lines += fmt::format("Journal:   {}{}\n", journal, api::say_earlier_work(earlier_nodes));
    call.report(json, page_of(solved, lines));
    if (!solved.failure.empty()) throw Error(solved.failure);
    return solved.stopped.empty() ? shell::ExitCode::answered : shell::ExitCode::stopped;
}

// It is `verify`, with workers that check the parts.
shell::ExitCode drive_check(const shell::Call& call, const Connect& connect) {
    if (call.operands.size() != 1)
        throw Error("verify needs one file, as in: python3 -m zermelo.cluster verify torus7.proof");
    auto [options, site] = api::read_options<CheckRequest>(call.given);
    options.stop = shell::interrupt();
    const auto check = [&, at = site](api::OpenProof& proof, const std::function<void()>& poll) {
        shell::catch_interrupts();
        const std::unique_ptr<Transport> transport =
            connect(configuration_of(proof, call.given), at.scheduler, at.workers.value_or(solvers::available_cores()));
        return check_on_workers(proof, *transport, poll);
    };
    const api::Verified verified = api::verify_file_by(check, *call.catalog, call.operands[0], options);
    call.report(json_of(verified), page_of(verified));
    return verified.valid ? shell::ExitCode::answered : shell::ExitCode::check_failed;
}

}  // namespace

int run_driver(const std::vector<std::string>& words, const Connect& connect) {
    if (!words.empty() && words.front() == "verify") {
        const shell::Command verify{"verify",
                                    "check the parts of a proof on several workers",
                                    check_options,
                                    [&](const shell::Call& call) { return drive_check(call, connect); },
                                    "  python3 -m zermelo.cluster verify torus7.proof --scheduler tcp://head:8786\n",
                                    "FILE"};
        return shell::run_guarded([&] {
            return run_command("python3 -m zermelo.cluster verify", verify, {words.begin() + 1, words.end()});
        });
    }
    const shell::Command command{"", "solve a position on several workers, by job-level proof-number search",
                                 driver_options, [&](const shell::Call& call) { return drive(call, connect); },
                                 "  python3 -m zermelo.cluster --workers 2 --game plane:w=8,h=7,k=5 --proof 8x7.proof\n"
                                 "  python3 -m zermelo.cluster --scheduler tcp://head:8786 --game torus7:k=5 --memory "
                                 "64G --journal torus7.journal\n"
                                 "  python3 -m zermelo.cluster verify 8x7.proof --workers 2\n"};
    return shell::run_guarded([&] { return run_command("python3 -m zermelo.cluster", command, words); });
}

}  // namespace zermelo::cluster
