#pragma once

#include "driver.hpp"
#include "operations/open_proof.hpp"
#include "worker.hpp"

// The parts of a proof are checked by workers, and joined by the driver.
namespace zermelo::cluster {

// What a driver tells each worker about its proof, as JSON. `given` are the driver's options.
std::string configuration_of(const api::OpenProof& proof, const Json& given);

// Throws as `OpenProof::check` does. `poll` is called often, and may throw to end it.
checker::Conclusion check_on_workers(api::OpenProof& proof, Transport& transport, const std::function<void()>& poll);

// Null if the configuration is that of a search.
std::unique_ptr<Worker> make_checking_worker(const Json& configuration);

}  // namespace zermelo::cluster
