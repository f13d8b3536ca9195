#pragma once

#include <mutex>

#include "job_text.hpp"

namespace zermelo::cluster {

// Does the jobs of one driver.
class Worker {
public:
    virtual ~Worker() = default;

    // The result as JSON, and the steps of any proof. One job runs at a time: others wait. Throws Error.
    std::pair<std::string, std::string> run(const std::string& job, const std::stop_token& stop);

private:
    virtual std::pair<Json, std::string> answer(const Json& job, const std::stop_token& stop) = 0;

    std::mutex running_;
};

// A search uses `threads` unless the configuration names a number. Throws Error with the reason why it cannot serve
// that driver.
std::unique_ptr<Worker> make_worker(const std::string& configuration, int threads);

// What a driver tells each worker about its search, as JSON. `given` are the driver's options.
std::string configuration_of(const api::Context& context, const Json& given);

// The parts of every configuration.
std::string own_version();
Json options_for_workers(const Json& given);
Json digests_of_plugins(const detail::Recipe& recipe);
// Throws Error unless a worker's digests are those of the driver.
void require_inputs(const Json& configuration, const Json& own);

}  // namespace zermelo::cluster
