#include "benchmark/parts.hpp"

#include <fmt/format.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <random>

#include "benchmark/http_client.hpp"
#include "process.hpp"
#include "zermelo/error.hpp"

namespace zermelo::benchmark {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

nlohmann::json ask_server(int port, const std::string& route, const std::string& game, const std::string& moves) {
    const http::Response response =
        http::send(port, {"POST", "/api/" + route, nlohmann::json{{"game", game}, {"moves", moves}}.dump()});
    if (response.status != 200) throw Error("the explorer did not answer.");
    return nlohmann::json::parse(response.body.substr(response.body.rfind('\n', response.body.size() - 2) + 1));
}

// A click asks for the board and then for every move's distance, at each position of ten random games.
void time_clicks(int port, const std::string& game) {
    std::mt19937 random(1);
    std::vector<double> times;
    for (int round = 0; round < 10; ++round) {
        for (std::string moves;;) {
            const Clock::time_point start = Clock::now();
            const nlohmann::json legal = ask_server(port, "position", game, moves)["legal"];
            if (legal.empty()) break;
            ask_server(port, "analysis", game, moves);
            times.push_back(1000 * seconds_since(start));
            moves += legal[random() % legal.size()].get<std::string>() + ' ';
        }
    }
    std::ranges::sort(times);
    fmt::print("  {:<40}{:>10}{:>10.1f}{:>10.1f}\n", game, times.size(), times[times.size() / 2], times.back());
}

void time_clients(int port) {
    const std::string game = "connect4:w=6,h=5";
    const auto moves_of = [](int client) { return fmt::format("{}{}", 1 + client % 6, 1 + client / 6); };
    const Clock::time_point start = Clock::now();
    std::vector<std::future<nlohmann::json>> answers;
    for (int client = 0; client < 20; ++client) {
        answers.push_back(std::async(std::launch::async, ask_server, port, "analysis", game, moves_of(client)));
    }
    for (const auto& answer : answers) answer.wait();
    fmt::print("\nTwenty clients at once, on {}: {:.1f} s\n", game, seconds_since(start));
    for (int client = 0; client < 20; ++client) {
        const nlohmann::json served = answers[client].get()["moves"];
        const nlohmann::json alone = nlohmann::json::parse(
            Process({ZERMELO_PROGRAM, "analyze", "--json", "--game", game, "--moves", moves_of(client)})
                .wait()
                .out)["moves"];
        const auto agree = [](const nlohmann::json& one, const nlohmann::json& other) {
            return one["result"] == other["result"] && one["plies"] == other["plies"];
        };
        if (!std::ranges::equal(served, alone, agree)) throw Error("the explorer's answer differs: " + served.dump());
    }
}

}  // namespace

void run_explorer() {
    Process server({ZERMELO_PROGRAM, "serve", "--port", "0", "--memory", "128M", "--time-limit", "5m", "--json"});
    const int port = nlohmann::json::parse(server.read_line())["port"];
    fmt::print("\n{:<42}{:>10}{:>10}{:>10}\n", "A click in the explorer, in ms", "clicks", "median", "longest");
    for (const char* game : {"plane4", "plane4:k=3", "torus4", "klein4", "plane4:rule=misere", "torus4:rule=misere"}) {
        time_clicks(port, game);
    }
    time_clients(port);
    server.send(SIGTERM);
    fmt::print("All agree with analyze. The server's peak, under a cap of 128 MiB: {:.0f} MiB\n",
               server.wait().peak_mebibytes);
}

}  // namespace zermelo::benchmark
