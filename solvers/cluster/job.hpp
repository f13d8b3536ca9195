#pragma once

#include "proof/prover.hpp"

// A search on a cluster is cut into jobs. The driver chooses a position, and a worker runs an ordinary solver on it for
// a limited number of nodes. The worker sends back the answer, or else the proof numbers that it has reached.
namespace zermelo::solvers {

// One question, for a worker to answer within some nodes.
struct Job {
    Position position;
    Player attacker = Player::x;
    int plies = Question::unlimited;
    std::uint64_t nodes = without_end;
    std::optional<bool> proves = std::nullopt;  // if a proof is wanted: whether the attacker wins
};

// The parts that show a job's claim, of which the last does so at its position. They cite none but each other.
struct JobProof {
    std::uint64_t nodes = 0;
    std::function<std::string()> read = nullptr;
};

// Of the first of those parts.
proof::Header header_of(const Game& game, const Job& job);

struct JobResult {
    // As an Answer has them: no other move is better. Empty if the job ended before it had looked.
    std::optional<std::vector<RootMove>> moves = std::nullopt;
    std::optional<JobProof> proof = std::nullopt;
    std::uint64_t nodes = 0;
    double seconds = 0;
};

// `proof_memory` is for what the prover remembers. Throws Error.
JobResult do_job(Search& search, const Job& job, std::size_t proof_memory, const std::stop_token& stop);

using JobId = std::uint64_t;
// A number stays with its worker, even when that is gone.
using WorkerId = int;

// Gets jobs done. Every job that is started comes back from `collect` once.
class Executor {
public:
    struct Finished {
        JobId id;
        WorkerId worker;  // that did it
        JobResult result;
    };

    virtual ~Executor() = default;

    // Those that are there now.
    virtual std::vector<WorkerId> workers() = 0;
    // `worker` does the job.
    virtual void start(JobId id, const Job& job, WorkerId worker) = 0;
    virtual void cancel(JobId id) = 0;
    // Waits a moment for a job to finish.
    virtual std::vector<Finished> collect() = 0;
};

}  // namespace zermelo::solvers
