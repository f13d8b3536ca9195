#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace zermelo::cluster {

// What carries jobs to workers, and notices if one is lost. All of it throws Error.
class Transport {
public:
    struct Reply {
        std::uint64_t id;
        std::string result;  // as Worker::run gives it; empty if the job was not done
        std::string proof;
    };

    virtual ~Transport() = default;

    // The names of those that are there now, and have accepted the configuration.
    virtual std::vector<std::string> workers() = 0;
    virtual void submit(std::uint64_t id, const std::string& job, const std::string& worker) = 0;
    virtual void cancel(std::uint64_t id) = 0;
    // Waits a moment for a reply.
    virtual std::vector<Reply> collect() = 0;
};

// Joins the cluster of `scheduler`, or else starts one of `local_workers`.
using Connect = std::function<std::unique_ptr<Transport>(
    const std::string& configuration, const std::optional<std::string>& scheduler, int local_workers)>;

// The program `python3 -m zermelo.cluster`. Returns its exit code.
int run_driver(const std::vector<std::string>& words, const Connect& connect);

}  // namespace zermelo::cluster
