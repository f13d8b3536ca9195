#include "serve_command.hpp"

#include <fmt/format.h>

#include "explorer.hpp"

namespace zermelo::explorer {
namespace {

struct ServeOptions {
    std::optional<std::string> game;
    int port = 8765;
    AnalyzeOptions analysis = {.threads = 1, .time_limit = 20, .stop = shell::interrupt()};
};

void describe(ServeOptions& options, api::Form& form) {
    form.text(options.game, {"game", "SPEC",
                             "the game that the page opens with; the only way to offer a rule file (default torus3)"});
    form.file(options.analysis.table, {"table", "FILE", "answer from this, from zermelo tabulate; it names its game",
                                       api::Option::Kind::input});
    form.number(options.port, {"port", "N", "on 127.0.0.1, or 0 for any that is free"}, 0, 65535);
    form.memory(options.analysis.memory, "a cap on all searches together, and at least 16M");
    form.seconds(options.analysis.time_limit, {"time_limit", "TIME", "for the analysis of one position (default 20s)"});
}

shell::ExitCode serve(const shell::Call& call) {
    const auto options = api::read_options<ServeOptions>(call.given);
    shell::catch_interrupts();
    Explorer explorer(call.plugins, options.game, options.analysis);
    LocalServer server(options.port);
    const std::string url = fmt::format("http://127.0.0.1:{}/", server.port());
    call.report({{"url", url}, {"port", server.port()}},
                fmt::format("The explorer is at {} until you press Ctrl-C.\n", url));
    server.run([&](Exchange& exchange) { answer(explorer, exchange); }, shell::interrupt());
    return shell::ExitCode::answered;
}

}  // namespace

shell::Command serve_command() {
    return {"serve", "explore games in a browser, on this machine alone", api::options_of<ServeOptions>, serve,
            "  zermelo serve\n"
            "  zermelo serve --game games/rules/sim.toml --port 0\n"
            "  zermelo serve --plugin nim.so --memory 256M --time-limit 5s\n"};
}

}  // namespace zermelo::explorer
