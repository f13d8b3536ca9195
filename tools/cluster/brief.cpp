#include "cluster/brief.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "experiment/provenance.hpp"
#include "guidance/weights_file.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/input_file.hpp"

namespace zermelo::cluster {
namespace {

std::string own_version() {
    const Json origin = experiment::describe_origin();
    return fmt::format("{} at commit {}", origin["version"].get<std::string>(), origin["commit"].get<std::string>());
}

Json digests_of_inputs(const detail::Recipe& recipe, const Game& game, const solvers::SearchOptions& options) {
    Json digests{{"plugins", Json::array()}, {"weights", nullptr}};
    for (const std::string& file : recipe.plugins()) digests["plugins"].push_back(detail::digest_of_plugin(file));
    if (options.network) digests["weights"] = detail::Digest(write_weights(*options.network, game)).text();
    return digests;
}

}  // namespace

Json write_brief(const cli::Invocation& call, const detail::Recipe& recipe, const Game& game,
                 const solvers::SearchOptions& options) {
    Json passed{{"solver", Json::array({name(options.solver)})}};
    for (const char* option : {"threads", "memory", "without"}) {
        if (call.arguments.has(option)) passed[option] = call.arguments.all(option);
    }
    for (const char* option : {"plugin", "weights"}) {
        for (const std::string& file : call.arguments.all(option))
            passed[option].push_back(std::filesystem::absolute(file).string());
    }
    return {{"version", own_version()},
            {"game", game.spec()},
            {"rule_file", recipe.rule_file},
            {"options", passed},
            {"proves", call.arguments.has("proof")},
            {"inputs", digests_of_inputs(recipe, game, options)}};
}

cli::Arguments read_options(const Json& brief) {
    if (brief.at("version") != own_version()) {
        throw Error(fmt::format("it has version {}, and the driver has {}. Install the same on both.", own_version(),
                                brief["version"].get<std::string>()));
    }
    return cli::Arguments(brief.at("options").get<cli::Arguments::Values>());
}

void compare_inputs(const Json& brief, const detail::Recipe& recipe, const Game& game,
                    const solvers::SearchOptions& options) {
    const Json own = digests_of_inputs(recipe, game, options);
    for (const auto& input : own.items()) {
        if (brief.at("inputs").at(input.key()) != input.value())
            throw Error(fmt::format("it has other {} than the driver. Give it a copy of the driver's.", input.key()));
    }
}

}  // namespace zermelo::cluster
