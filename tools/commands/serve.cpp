#include <fmt/format.h>

#include "cli/positions.hpp"
#include "cli/resources.hpp"
#include "explorer/routes.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

ExitCode run_serve(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    solvers::Limits limits = read_limits(arguments);
    limits.seconds = limits.seconds.value_or(20);
    limits.interrupt = call.interrupt();
    const std::size_t memory_cap = read_memory_cap(arguments);
    const detail::Recipe first = call.registry.read_recipe(arguments.get("game").value_or("torus3"), memory_cap);
    explorer::Explorer explorer(call.registry, first.make(), memory_cap, limits);

    explorer::LocalServer server(
        static_cast<int>(detail::read_number(arguments.get("port").value_or("8765"), "--port", 0, 65535)));
    const std::string url = fmt::format("http://127.0.0.1:{}/", server.port());
    call.console.report({{"url", url}, {"port", server.port()}},
                        fmt::format("The explorer is at {} until you press Ctrl-C.\n", url));
    server.run([&](explorer::Exchange& exchange) { answer(explorer, exchange); }, *limits.interrupt);
    return ExitCode::answered;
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
