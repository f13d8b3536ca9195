#include "worker.hpp"

#include "cells/cell_weights.hpp"
#include "command.hpp"
#include "guidance/weights_file.hpp"
#include "operations/open_proof.hpp"
#include "plugins.hpp"
#include "remote_check.hpp"
#include "zermelo/detail/digest.hpp"

namespace zermelo::cluster {
namespace {

Json digests_of_inputs(const api::Context& context) {
    Json digests = digests_of_plugins(context.setup->recipe);
    digests["weights"] = nullptr;
    if (const auto network = with_guidance(context.game(), context.search_options).network)
        digests["weights"] = detail::Digest(write_weights(*network, context.game())).text();
    if (const auto& network = context.search_options.cell_network)
        digests["weights"] = detail::Digest(write_cell_weights(*network)).text();
    return digests;
}

api::Context context_of(const Json& configuration, int threads) {
    Json given = configuration.at("options");
    given.emplace("threads", std::min(threads, api::most_threads));
    const auto request = api::read_options<api::Request<SolveOptions>>(given);
    const detail::Registry registry = catalog::make_registry(shell::plugins_of(given));
    const proof::Header header{configuration.at("game"), configuration.at("rule_file"), ""};
    api::Context context(
        std::make_shared<catalog::Setup>(registry, api::recipe_of(header, registry, request.memory_cap())), request,
        {.proof = configuration.at("proves")});
    require_inputs(configuration, digests_of_inputs(context));
    return context;
}

// It keeps its table between jobs.
class SearchingWorker final : public Worker {
public:
    SearchingWorker(const Json& configuration, int threads)
        : context_(context_of(configuration, threads)), search_(context_.fresh_search()) {}

private:
    std::pair<Json, std::string> answer(const Json& job, const std::stop_token& stop) override {
        const solvers::JobResult result = do_job(search_, read_job(context_.game(), job), context_.memory.proof, stop);
        Json json = json_of(context_.game(), result);
        json["threads"] = search_.options().threads_run();
        return {std::move(json), result.proof ? result.proof->read() : ""};
    }

    api::Context context_;
    solvers::Search& search_;
};

}  // namespace

std::pair<std::string, std::string> Worker::run(const std::string& job, const std::stop_token& stop) {
    const std::scoped_lock lock(running_);
    auto [result, steps] = answer(Json::parse(job), stop);
    return {api::json_text(result), std::move(steps)};
}

std::unique_ptr<Worker> make_worker(const std::string& configuration, int threads) {
    const Json json = Json::parse(configuration);
    if (json.at("version") != own_version()) {
        throw Error(fmt::format("it has version {}, and the driver has {}. Install the same on both.", own_version(),
                                api::text_of(json["version"])));
    }
    if (std::unique_ptr<Worker> worker = make_checking_worker(json)) return worker;
    return std::make_unique<SearchingWorker>(json, threads);
}

std::string configuration_of(const api::Context& context, const Json& given) {
    Json options = options_for_workers(given);
    options["solver"] = name(context.search_options.solver);
    return api::json_text({{"version", own_version()},
                           {"game", context.game().spec()},
                           {"rule_file", context.setup->recipe.rule_file},
                           {"options", options},
                           {"proves", given.contains("proof")},
                           {"inputs", digests_of_inputs(context)}});
}

std::string own_version() { return fmt::format("{} at commit {}", ZERMELO_VERSION, shell::built_commit()); }

Json options_for_workers(const Json& given) {
    const auto absolute = [](const Json& file) { return std::filesystem::absolute(api::text_of(file)).string(); };
    Json options = Json::object();
    for (const char* option : {"threads", "memory", "without"}) {
        if (given.contains(option)) options[option] = given[option];
    }
    if (given.contains("weights")) options["weights"] = absolute(given["weights"]);
    for (const Json& file : given.value("plugin", Json())) options["plugin"].push_back(absolute(file));
    return options;
}

Json digests_of_plugins(const detail::Recipe& recipe) {
    Json digests{{"plugins", Json::array()}};
    for (const std::string& file : recipe.plugins()) digests["plugins"].push_back(detail::digest_of_binary_file(file));
    return digests;
}

void require_inputs(const Json& configuration, const Json& own) {
    for (const auto& input : own.items()) {
        if (configuration.at("inputs").at(input.key()) != input.value())
            throw Error(fmt::format("it has other {} than the driver. Give it a copy of the driver's.", input.key()));
    }
}

}  // namespace zermelo::cluster
