#include "cli/checkpoint_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/draft_file.hpp"
#include "cli/proofs.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/rules_sample.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

std::string checkpoint_path(const Invocation& call, const detail::Recipe& recipe,
                            const solvers::SearchOptions& options) {
    if (call.trial) throw Error("an experiment keeps no checkpoint. It goes on from its last finished run.");
    if (options.solver == solvers::Solver::minimax)
        throw Error("minimax remembers nothing that a checkpoint could hold.");
    check_output_file(call, recipe, "checkpoint");
    return call.arguments.get("checkpoint").value();
}

}  // namespace

Options checkpoint_options() {
    return {
        {.name = "checkpoint", .value = "FILE", .help = "save the search there, and go on from it", .is_output = true},
        {"checkpoint-every", "TIME", "between saves (default 5m)"}};
}

CheckpointFile::CheckpointFile(const Invocation& call, const detail::Recipe& recipe, solvers::SearchOptions& options)
    : recipe_(recipe),
      path_(checkpoint_path(call, recipe, options)),
      interval_(read_seconds(call.arguments.get("checkpoint-every").value_or("5m"), "--checkpoint-every")),
      memory_cap_(read_memory_cap(call.arguments)),
      memory_(std::min(options.memory / 8, std::size_t{32} << 20)),
      lock_(path_) {
    if (interval_ < 0.001) throw Error("--checkpoint-every: the least is 1ms.");
    // With the compressor's buffers.
    options.memory -= std::min(memory_ + (std::size_t{2} << 20), options.memory / 2);
}

solvers::Result CheckpointFile::solve(solvers::Search& search, const Position& position, solvers::Goal goal,
                                      solvers::Budget& budget, const solvers::Observer& observer) {
    const Game& game = search.game();
    const solvers::Task task{game.spec(),
                             recipe_.rule_file,
                             sample_of_rules(recipe_, game, position),
                             game.write_position(position),
                             game.to_move(position),
                             goal};
    load(search, position, task);
    const auto save_on_the_way = [&] {
        save(search, position, task, earlier_nodes_ + budget.nodes());
        try {
            throw_failure();
        } catch (const WriteError& error) {
            Console::complain(fmt::format("{} The last checkpoint stands, and the search goes on.", error.what()));
        }
    };
    solvers::Result result = solvers::solve(search, position, goal, budget, observer, {interval_, save_on_the_way});
    if (budget.nodes() != 0 || !std::filesystem::exists(path_))
        save(search, position, task, earlier_nodes_ + budget.nodes());
    return result;
}

void CheckpointFile::load(solvers::Search& search, const Position& position, const solvers::Task& task) {
    if (!std::filesystem::exists(path_)) return;
    const solvers::Budget clock;
    try {
        earlier_nodes_ =
            read_checkpoint(read_sealed_file(path_, solvers::checkpoint_envelope, memory_cap_), task, position, search);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot go on from {}: {}", detail::quote(path_), error.what()));
    }
    seconds_ += clock.seconds();
}

void CheckpointFile::save(const solvers::Search& search, const Position& position, const solvers::Task& task,
                          std::uint64_t nodes) {
    constexpr std::size_t bytes_per_position = 64;
    const solvers::Budget clock;
    const std::size_t most_walked = memory_ / bytes_per_position;
    failure_ = nullptr;
    try {
        for (int least_work = solvers::work_worth_saving(nodes, most_walked);; least_work += 2) {
            // Under the lock its name can be fixed, so that kills leave one draft at most.
            DraftFile file(path_, beside(path_, "new"));
            const auto sink = [&](std::string_view bytes) { file.write(bytes); };
            if (!write_checkpoint(search, position, task, nodes, {least_work, most_walked}, sink)) continue;
            file.commit();
            break;
        }
    } catch (const WriteError&) {
        failure_ = std::current_exception();
    }
    seconds_ += clock.seconds();
}

Json CheckpointFile::fields() const {
    return {{"checkpoint", failure_ ? Json() : Json(path_)},
            {"checkpoint_seconds", to_microseconds(seconds_)},
            {"earlier_nodes", earlier_nodes_}};
}

std::string CheckpointFile::describe() const {
    return fmt::format("Saved:     {}{}\n", failure_ ? "not this time" : path_, say_earlier_work(earlier_nodes_));
}

void CheckpointFile::throw_failure() const {
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace zermelo::cli
