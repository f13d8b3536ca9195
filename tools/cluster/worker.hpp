#pragma once

#include "job_text.hpp"

namespace zermelo::cluster {

// What a driver tells each worker about its search, as JSON. `given` are the driver's options.
std::string configuration_of(const api::Context& context, const Json& given);

// Does the jobs of one search, and keeps its table between them.
class Worker {
public:
    // `threads` are used unless the configuration names a number. Throws Error with the reason why it cannot serve that
    // driver.
    Worker(const std::string& configuration, int threads);

    // The result as JSON, and the steps of any proof. One job runs at a time: others wait. Throws Error.
    std::pair<std::string, std::string> run(const std::string& job, const std::stop_token& stop);

private:
    api::Context context_;
    solvers::Search& search_;
    std::mutex running_;
};

}  // namespace zermelo::cluster
