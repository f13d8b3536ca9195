#include "worker.hpp"

#include "cells/cell_weights.hpp"
#include "command.hpp"
#include "guidance/weights_file.hpp"
#include "operations/open_proof.hpp"
#include "plugins.hpp"
#include "zermelo/detail/digest.hpp"

namespace zermelo::cluster {
namespace {

std::string own_version() { return fmt::format("{} at commit {}", ZERMELO_VERSION, shell::built_commit()); }

Json digests_of_inputs(const api::Context& context) {
    Json digests{{"plugins", Json::array()}, {"weights", nullptr}};
    for (const std::string& file : context.setup->recipe.plugins())
        digests["plugins"].push_back(detail::digest_of_binary_file(file));
    if (const auto network = with_guidance(context.game(), context.search_options).network)
        digests["weights"] = detail::Digest(write_weights(*network, context.game())).text();
    if (const auto& network = context.search_options.cell_network)
        digests["weights"] = detail::Digest(write_cell_weights(*network)).text();
    return digests;
}

api::Context context_of(const Json& configuration, int threads) {
    if (configuration.at("version") != own_version()) {
        throw Error(fmt::format("it has version {}, and the driver has {}. Install the same on both.", own_version(),
                                api::text_of(configuration["version"])));
    }
    Json given = configuration.at("options");
    given.emplace("threads", std::min(threads, api::most_threads));
    const auto request = api::read_options<api::Request<SolveOptions>>(given);
    const detail::Registry registry = catalog::make_registry(shell::plugins_of(given));
    const proof::Header header{configuration.at("game"), configuration.at("rule_file"), ""};
    api::Context context(
        std::make_shared<catalog::Setup>(registry, api::recipe_of(header, registry, request.memory_cap())), request,
        {.proof = configuration.at("proves")});
    const Json own = digests_of_inputs(context);
    for (const auto& input : own.items()) {
        if (configuration.at("inputs").at(input.key()) != input.value())
            throw Error(fmt::format("it has other {} than the driver. Give it a copy of the driver's.", input.key()));
    }
    return context;
}

}  // namespace

std::string configuration_of(const api::Context& context, const Json& given) {
    const auto absolute = [](const Json& file) { return std::filesystem::absolute(api::text_of(file)).string(); };
    Json options{{"solver", name(context.search_options.solver)}};
    for (const char* option : {"threads", "memory", "without"}) {
        if (given.contains(option)) options[option] = given[option];
    }
    if (given.contains("weights")) options["weights"] = absolute(given["weights"]);
    for (const Json& file : given.value("plugin", Json())) options["plugin"].push_back(absolute(file));
    return api::json_text({{"version", own_version()},
                           {"game", context.game().spec()},
                           {"rule_file", context.setup->recipe.rule_file},
                           {"options", options},
                           {"proves", given.contains("proof")},
                           {"inputs", digests_of_inputs(context)}});
}

Worker::Worker(const std::string& configuration, int threads)
    : context_(context_of(Json::parse(configuration), threads)), search_(context_.fresh_search()) {}

std::pair<std::string, std::string> Worker::run(const std::string& job, const std::stop_token& stop) {
    const std::scoped_lock lock(running_);
    const solvers::JobResult result =
        do_job(search_, read_job(context_.game(), Json::parse(job)), context_.memory.proof, stop);
    Json json = json_of(context_.game(), result);
    json["threads"] = search_.options().threads_run();
    return {api::json_text(json), result.proof ? result.proof->read() : ""};
}

}  // namespace zermelo::cluster
