#include <fmt/format.h>
#include <fmt/ranges.h>

#include "operations/checksummed_file.hpp"
#include "operations/results.hpp"
#include "operations/stored_work.hpp"
#include "proof/prover.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/safe_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

// The memory in use, what is proved, and how the root stands.
std::string status_of(const solvers::Proved& proved, const solvers::SearchStatus& status) {
    if (!status.stage.empty()) return status.stage;
    std::string text = status.memory == 0 ? "" : detail::write_bytes(status.memory) + "  ";
    for (const Outcome outcome : proved.possible)
        text += fmt::format("{}{}", outcome == proved.possible.front() ? "" : "/", name(outcome));
    if (proved.score) {
        text += fmt::format(" score {}..{}", proved.score->least, proved.score->most);
    } else if (proved.within != Question::unlimited) {
        text += fmt::format(" in {}..{}", proved.more_than + 1, proved.within);
    } else if (proved.more_than > 0) {
        text += fmt::format(" in {}+", proved.more_than + 1);
    }
    if (status.root) return fmt::format("{}  pn {} dn {}", text, status.root->proof, status.root->disproof);
    if (status.moves == 0) return text;
    return fmt::format("{}  move {} of {}", text, std::min(status.moves_settled + 1, status.moves), status.moves);
}

// The file of --checkpoint, through one search. It writes its fields into the result.
class CheckpointFile {
public:
    CheckpointFile(const Context& context, solvers::Search& search, const std::string& path, Solved& solved)
        : context_(context),
          search_(search),
          path_(path),
          solved_(solved),
          lock_(path),
          task_{solved.game,
                context.setup->recipe.rule_file,
                sample_of_rules(*context.setup, solved.at, context.goal == solvers::Goal::score),
                solved.position,
                solved.to_move,
                context.goal} {
        const solvers::Budget clock;
        try {
            if (std::filesystem::exists(path_)) {
                const std::string file =
                    ChecksummedFile(path_, solvers::checkpoint_envelope, context.memory.cap).next_part();
                solved.earlier_nodes = read_checkpoint(file, task_, solved.at, search);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("cannot go on from {}: {}", detail::quote(path_), error.what()));
        }
        solved.checkpoint = path_;
        solved.checkpoint_seconds = detail::to_microseconds(clock.seconds());
    }

    // Returns why it could not, if so.
    std::string save(const solvers::Budget& budget) {
        constexpr std::size_t bytes_per_position = 64;
        const std::size_t most_walked = context_.memory.checkpoint / bytes_per_position;
        const std::uint64_t nodes = solved_.earlier_nodes + budget.nodes();
        const solvers::Budget clock;
        std::string failure;
        try {
            for (int least_work = solvers::work_worth_saving(nodes, most_walked);; least_work += 2) {
                // Under the lock its temporary name can be fixed, so that kills leave one such file at most.
                detail::AtomicFile file(path_, detail::beside(path_, "new"));
                const auto sink = [&](std::string_view bytes) { file.write(bytes); };
                if (!write_checkpoint(search_, solved_.at, task_, nodes, {least_work, most_walked}, sink)) continue;
                file.commit();
                break;
            }
        } catch (const detail::WriteError& error) {
            failure = error.what();
        }
        solved_.checkpoint = failure.empty() ? path_ : "";
        solved_.checkpoint_seconds = detail::to_microseconds(solved_.checkpoint_seconds.value() + clock.seconds());
        return failure;
    }

private:
    const Context& context_;
    solvers::Search& search_;
    std::string path_;
    Solved& solved_;
    detail::FileLock lock_;
    solvers::Task task_;
};

// The plugin's techniques that the search has rested on.
Switches citable_switches(const Context& context, const solvers::Search& search) {
    if (!context.setup->recipe.kind.has_own_rules()) return 0;
    return search.switches() & detail::switches_with(context.game().knowledge().techniques(), detail::deciding_hooks);
}

// Throws Error if the result turns out to be wrong.
void write_proof(const Context& context, solvers::Search& search, const SolveOptions& options,
                 const ProofWriter& proof_writer, Solved& solved) {
    const std::string path = options.proof;
    const Switches citable = citable_switches(context, search);
    const Switches trusted = options.trust_hooks ? citable : 0;
    proof::Header header{solved.game, context.setup->recipe.rule_file, exact_text(solved.rules(), solved.at),
                         solved.to_move, claims_of(solved.rules(), solved.at, solved.found.proved)};
    for (unsigned i = 0; const Technique& technique : context.game().knowledge().techniques()) {
        if (Question{.switches = trusted}.uses(i++)) header.trusted.emplace_back(technique.name);
    }
    solved.proof_stopped = solvers::Stop::none;
    if (header.claims.empty()) return;

    // It has the time limit again. A node limit is the search's alone: a proof has an end, since its claim is true.
    solvers::Budget budget({.seconds = context.limits.seconds, .stop = context.limits.stop});
    bool may_warn = citable != trusted && !proof_writer;
    const solvers::Heartbeat heartbeat(budget, [&] {
        context.report(budget, {.status = "writing the proof"});
        if (budget.seconds() < 1 + 4 * solved.seconds || !std::exchange(may_warn, false)) return;
        context.report(budget,
                       {.warning = "the proof is growing far larger than the search, as it spells out what the "
                                   "plugin's hooks see at a glance. With --trust-hooks it cites them instead."});
    });
    try {
        detail::AtomicFile file(path);
        std::uint64_t bytes = 0;
        const auto sink = [&](std::string_view more) {
            file.write(more);
            bytes += more.size();
        };
        std::optional<std::uint64_t> nodes;
        if (const std::size_t memory = context.memory.proof; budget.poll()) {
            nodes = proof_writer ? proof_writer(header, memory, budget, sink)
                                 : solvers::write_proof(search, solved.at, header, {memory, trusted}, budget, sink);
        }
        if (!nodes) {
            solved.proof_stopped = budget.stopped();
            solved.stopped = stop_name(budget.stopped());
            return;
        }
        file.commit();
        solved.proof = path;
        solved.proof_nodes = nodes;
        solved.proof_bytes = bytes;
        solved.proof_seconds = detail::to_microseconds(budget.seconds());
    } catch (const detail::WriteError& error) {
        solved.failure = error.what();
    }
}

Solved solve_position(Context& context, const GameRecord& record, const SolveOptions& options,
                      const ProofWriter& proof_writer, int quick_plies = 0) {
    solvers::Search& search = context.fresh_search();
    solvers::Budget& budget = context.fresh_budget();
    Solved solved(context, record.end);

    std::optional<CheckpointFile> checkpoint;
    solvers::CheckpointInterval interval;
    if (!options.checkpoint.empty()) {
        checkpoint.emplace(context, search, options.checkpoint, solved);
        interval = {options.checkpoint_every.value_or(300), [&] {
                        const std::string failure = checkpoint->save(budget);
                        if (failure.empty()) return;
                        context.report(budget,
                                       {.warning = failure + " The last checkpoint stands, and the search goes on."});
                    }};
    }
    const auto observer = [&](const solvers::Proved& proved) {
        context.report(budget, {.possible = proved.possible, .status = status_of(proved, search.status())});
    };
    solvers::Aim aim(context.goal, options.within);
    aim.quick_plies = quick_plies;
    solved.found = solvers::solve(search, record.end, aim, budget, observer, interval);
    solved.within = options.within;
    if (options.within) solved.wins = solved.found.proved.wins_within(solved.to_move, *options.within);
    if (checkpoint && (budget.nodes() != 0 || !std::filesystem::exists(options.checkpoint)))
        solved.failure = checkpoint->save(budget);
    fill_solution(solved, solved.found, search, budget);

    if (!options.proof.empty()) write_proof(context, search, options, proof_writer, solved);
    return solved;
}

// Where a game with cycles is too large for a table, alphabeta can still answer questions that have a ply limit.
std::optional<Solved> search_for_short_win(Context& context, const GameRecord& record, const SolveOptions& options) {
    constexpr std::uint64_t most_nodes = 1'000'000;
    constexpr int most_plies = 63;
    Context forward = context.on_one_thread(context.memory.search);
    forward.memory = context.memory;
    forward.progress = context.progress;
    forward.search_options.solver = solvers::Solver::alphabeta;
    if (forward.limits.seconds) *forward.limits.seconds -= context.last_budget().seconds();
    forward.limits.nodes -= std::min(forward.limits.nodes, context.last_budget().nodes());
    if (!options.within) forward.limits.nodes = std::min(forward.limits.nodes, most_nodes);
    try {
        Solved solved = solve_position(forward, record, options, nullptr, most_plies);
        if (options.within || solved.result) return solved;
    } catch (const detail::EndlessPlay&) {
        // The refusal of the table stands.
    }
    return std::nullopt;
}

}  // namespace

Context check(SharedSetup setup, const Request<SolveOptions>& request) {
    const SolveOptions& options = request.options;
    const MemoryNeeds needs{.proof = !options.proof.empty(), .checkpoint = !options.checkpoint.empty()};
    Context context(std::move(setup), request, needs);
    if (needs.proof) context.check_output("proof", options.proof);
    if (options.trust_hooks && !needs.proof) throw Error("--trust-hooks needs --proof.");
    allow_one_of({{"within", options.within.has_value()}, {"goal score", context.goal == solvers::Goal::score}});
    if (!needs.checkpoint) {
        if (options.checkpoint_every) throw Error("--checkpoint-every needs --checkpoint.");
        return context;
    }
    if (context.search_options.solver == solvers::Solver::minimax)
        throw Error("minimax remembers nothing that a checkpoint could hold.");
    if (context.tabulates())
        throw Error("retrograde keeps no checkpoint. Use \"zermelo tabulate\", which goes on after a stop.");
    context.check_output("checkpoint", options.checkpoint);
    if (needs.proof && detail::beside(options.proof, "") == detail::beside(options.checkpoint, ""))
        throw Error("--checkpoint and --proof name the same file. Give each its own.");
    if (!(options.checkpoint_every.value_or(1) >= 0.001)) throw Error("--checkpoint-every: the least is 1ms.");
    return context;
}

Solved run(Context& context, const GameRecord& record, const SolveOptions& options, const ProofWriter& proof_writer) {
    const auto work = [&] { return solve_position(context, record, options, proof_writer); };
    // A checkpoint and a cluster both need their own search.
    if (!options.checkpoint.empty() || proof_writer) return work();
    Solved solved = context.despite_cycles(work);
    if (context.tabulates() && options.solver.empty() && context.goal != solvers::Goal::score &&
        context.last_budget().stopped() == solvers::Stop::memory) {
        if (std::optional<Solved> searched = search_for_short_win(context, record, options))
            return std::move(*searched);
    }
    context.warn_of_memory(context.last_budget());
    return solved;
}

}  // namespace zermelo::api
