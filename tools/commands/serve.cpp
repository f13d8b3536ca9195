#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "cli/command.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

// The server is a program of its own, beside this one, because its library would double every command's start-up time.
ExitCode run_serve(const Invocation& call) {
    const std::filesystem::path server =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("zermelo-serve");
    std::vector<std::string> words{server};
    for (const Option& option : serve_command().options) {
        if (const auto value = call.arguments.get(option.name))
            words.push_back(fmt::format("--{}={}", option.name, *value));
    }
    for (const std::string& plugin : call.arguments.all("plugin")) words.push_back("--plugin=" + plugin);
    if (call.console.wants_json()) words.emplace_back("--json");

    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execv(pointers.front(), pointers.data());
    throw Error(fmt::format("cannot start {}: {}. It is built where cpp-httplib 0.11 is installed.", server.string(),
                            std::generic_category().message(errno)));
}

}  // namespace

Command serve_command() {
    return {"serve",
            "explore games in a browser, on this machine alone",
            {{"game", "SPEC", "the game that the page opens with; the only way to offer a rule file (default torus3)"},
             {"port", "N", "on 127.0.0.1, or 0 for any that is free (default 8765)"},
             {"memory", "SIZE", "a cap on all searches together (default 1G, least 16M)"},
             {"time-limit", "TIME", "for the analysis of one position (default 20s)"}},
            "  zermelo serve\n"
            "  zermelo serve --game games/rules/sim.toml --port 0\n"
            "  zermelo serve --plugin nim.so --memory 256M --time-limit 5s\n",
            run_serve};
}

}  // namespace zermelo::cli
