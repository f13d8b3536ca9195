#include "cluster/worker.hpp"

#include "catalog/catalog.hpp"
#include "catalog/verification.hpp"
#include "cli/plugins.hpp"
#include "cli/proofs.hpp"
#include "cli/resources.hpp"
#include "cluster/brief.hpp"

namespace zermelo::cluster {

Worker::Worker(const std::string& brief, int threads) {
    const Json json = Json::parse(brief);
    const cli::Arguments arguments = read_options(json);
    const detail::Registry registry = cli::read_registry(arguments);
    const detail::Recipe recipe =
        catalog::recipe_of({json.at("game"), json.at("rule_file"), ""}, registry, cli::read_memory_cap(arguments));
    game_ = recipe.make();

    solvers::SearchOptions options = cli::read_search_options(arguments, registry, *game_);
    if (!arguments.has("threads")) options.threads = std::min(threads, catalog::most_threads);
    if (json.at("proves")) proof_memory_ = cli::ProofOutput::take_memory(options);
    search_ = catalog::make_search(*game_, options);
    compare_inputs(json, recipe, *game_, search_->options());
}

Worker::Reply Worker::run(const std::string& job, const std::atomic<bool>& cancelled) {
    const std::scoped_lock lock(running_);
    const solvers::JobResult result = do_job(*search_, read_job(*game_, Json::parse(job)), proof_memory_, cancelled);
    Json json = json_of(*game_, result);
    json["threads"] = search_->options().threads_run();
    return {cli::line_of(json), result.proof ? result.proof->read() : ""};
}

}  // namespace zermelo::cluster
