#pragma once

#include <map>

#include "cluster/job_search.hpp"
#include "driver.hpp"
#include "journal.hpp"

namespace zermelo::cluster {

// Workers behind a Transport. Each result is in the journal, if there is one, before the search sees it.
class RemoteExecutor final : public solvers::Executor {
public:
    // `game` must outlive it.
    explicit RemoteExecutor(const Game& game) : game_(game) {}

    // Teaches `search` what the journal holds, and returns the nodes that it took. Throws Error.
    std::uint64_t open_journal(const std::string& path, const Json& subject, solvers::JobSearch& search);
    // Before any job is started.
    void use(std::unique_ptr<Transport> transport) { transport_ = std::move(transport); }

    std::size_t most_workers() const { return most_workers_; }
    int most_threads() const { return most_threads_; }

    std::vector<solvers::WorkerId> workers() override;
    void start(solvers::JobId id, const solvers::Job& job, solvers::WorkerId worker) override;
    void cancel(solvers::JobId id) override { transport_->cancel(id); }
    std::vector<Finished> collect() override;

private:
    solvers::WorkerId id_of(const std::string& name);
    solvers::JobResult take(Transport::Reply& reply, const solvers::Job& job, solvers::WorkerId worker);

    const Game& game_;
    std::unique_ptr<Transport> transport_;
    std::optional<Journal> journal_;
    std::map<std::string, solvers::WorkerId> ids_;
    std::vector<std::string> names_;  // by id
    std::map<solvers::JobId, std::pair<solvers::Job, solvers::WorkerId>> started_;
    std::size_t most_workers_ = 0;
    int most_threads_ = 1;
};

}  // namespace zermelo::cluster
