// The program that `zermelo serve` starts. docs/explorer.md has its routes.

#include <fmt/core.h>

#include <thread>

#include "cli/interrupt.hpp"
#include "cli/plugins.hpp"
#include "cli/program.hpp"
#include "cli/resources.hpp"
#include "explorer/explorer.hpp"
#include "explorer/local_server.hpp"
#include "page.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::explorer {
namespace {

using cli::line_of;
using httplib::Request;
using httplib::Response;

void add_file(LocalServer& server, const std::string& path, const char* content, const std::string& type) {
    server.Get(path, [=](const Request& /*request*/, Response& response) {
        response.set_content(content, "text/" + type + "; charset=utf-8");
    });
}

// One JSON object a line, for as long as the search runs and the client listens.
void stream_analysis(Explorer& explorer, const Subject& subject, httplib::DataSink& sink) {
    const auto tell = [&](const Json& json) {
        const std::string line = line_of(json);
        return sink.is_writable() && sink.write(line.data(), line.size());
    };
    try {
        explorer.analyze(subject, tell);
    } catch (const std::exception& error) {
        tell({{"error", error.what()}, {"done", true}});
    }
    sink.done();
}

// `analyses` counts those that run or wait. They never get all threads, so the page is always answered.
void add_routes(LocalServer& server, Explorer& explorer, std::atomic<int>& analyses) {
    add_file(server, "/", page::html, "html");
    add_file(server, "/explorer.css", page::css, "css");
    add_file(server, "/explorer.js", page::js, "javascript");
    server.Get("/api/games", [&](const Request& /*request*/, Response& response) {
        response.set_content(line_of(explorer.games()), "application/json");
    });
    server.Post("/api/position", [&](const Request& request, Response& response) {
        response.set_content(line_of(Explorer::describe(explorer.read(request.body))), "application/json");
    });
    server.Post("/api/analysis", [&](const Request& request, Response& response) {
        const Subject subject = explorer.read(request.body);
        if (++analyses > LocalServer::threads * 3 / 4) {
            --analyses;
            return refuse(response, 503, "too many analyses are waiting. Try again in a moment.");
        }
        response.set_chunked_content_provider(
            "application/x-ndjson",
            [&explorer, subject](std::size_t /*offset*/, httplib::DataSink& sink) {
                stream_analysis(explorer, subject, sink);
                return true;
            },
            [&analyses](bool /*is_sent*/) { --analyses; });
    });
}

cli::ExitCode serve(const std::vector<std::string>& words) {
    const cli::Arguments arguments(cli::join({cli::serve_command().options, cli::common_options()}), words);
    const cli::Console console(arguments.has("json"));
    if (arguments.has("help")) return static_cast<cli::ExitCode>(cli::run_program({"serve", "--help"}));
    solvers::Limits limits = cli::read_limits(arguments);
    limits.seconds = limits.seconds.value_or(20);
    limits.interrupt = &cli::catch_interrupts();
    // The libraries of HTTP, the threads and the games that are kept.
    constexpr std::size_t own_memory = std::size_t{16} << 20;
    const std::size_t memory = cli::read_memory(arguments);
    Explorer explorer(cli::read_registry(arguments), arguments.get("game").value_or("torus3"),
                      memory - std::min(own_memory, memory / 2), limits);

    std::atomic<int> analyses = 0;
    LocalServer server;
    add_routes(server, explorer, analyses);
    const int port =
        server.bind(static_cast<int>(detail::read_number(arguments.get("port").value_or("8765"), "--port", 0, 65535)));
    const std::string url = fmt::format("http://127.0.0.1:{}/", port);
    console.report({{"url", url}, {"port", port}}, fmt::format("The explorer is at {} until you press Ctrl-C.\n", url));

    // A signal handler may not stop the server itself.
    const std::jthread watcher([&](const std::stop_token& token) {
        while (!token.stop_requested() && !(*limits.interrupt && server.is_running())) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        server.stop();
    });
    server.listen_after_bind();
    return cli::ExitCode::answered;
}

}  // namespace
}  // namespace zermelo::explorer

int main(int argc, char** argv) {
    return zermelo::cli::run_guarded([&] { return zermelo::explorer::serve({argv + 1, argv + argc}); });
}
