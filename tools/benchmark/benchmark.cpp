// Runs the built program on fixed work, and prints nodes, seconds and peak memory. docs/performance.md has the method.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "benchmark/parts.hpp"
#include "process.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::benchmark {
namespace {

struct Measurement {
    nlohmann::json report;
    double seconds = 0;  // of the whole process
    double mebibytes = 0;

    bool is_answered() const { return report.value("stopped", nlohmann::json()).is_null(); }
};

// `command` has no word with a space in it.
Measurement measure(const std::string& command) {
    std::vector<std::string> words{ZERMELO_PROGRAM};
    for (const std::string_view word : detail::split(command, " ")) words.emplace_back(word);
    words.emplace_back("--json");
    const Finished finished = Process(words).wait();
    if (finished.out.empty()) throw Error(fmt::format("{} failed: {}", command, finished.err));
    return {nlohmann::json::parse(finished.out), finished.seconds, finished.peak_mebibytes};
}

Measurement median_of(int runs, const std::string& command) {
    std::vector<Measurement> measurements(runs);
    std::ranges::generate(measurements, [&] { return measure(command); });
    std::ranges::sort(measurements, {}, &Measurement::seconds);
    return measurements[runs / 2];
}

void print_heading(std::string_view title) {
    fmt::print("\n{:<58}{:>12}{:>10}{:>8}\n", title, "nodes", "seconds", "MiB");
}

void print_row(std::string_view label, const Measurement& run, std::string_view note = "") {
    const std::string nodes = run.report.contains("nodes") ? run.report["nodes"].dump() : "-";
    fmt::print("  {:<56}{:>12}{:>10.4f}{:>8.1f}  {}\n", label, nodes, run.seconds, run.mebibytes,
               run.is_answered() ? note : "stopped");
    std::fflush(stdout);
}

// A geometric mean.
class Mean {
public:
    void add(double value) {
        logs_ += std::log(value);
        ++count_;
    }
    std::string text() const { return fmt::format("{:.2f}x over {} positions", std::exp(logs_ / count_), count_); }

private:
    double logs_ = 0;
    int count_ = 0;
};

struct UltimateRow {
    std::string position;
    bool mover_wins = false;
    bool peer_finished = false;
    double peer_seconds = 0;  // if it did not finish, those after which it was stopped
};

std::vector<UltimateRow> ultimate_rows() {
    std::ifstream file(ULTIMATE_POSITIONS);
    std::vector<UltimateRow> rows;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        const std::vector<std::string_view> fields = detail::split(line, "\t");
        const bool finished = !fields.at(4).starts_with('>');
        rows.push_back({std::string(fields[0]), fields[1] == "yes", finished,
                        std::stod(std::string(fields[4].substr(finished ? 0 : 1)))});
    }
    if (rows.empty()) throw Error("cannot read " ULTIMATE_POSITIONS);
    return rows;
}

Measurement solve_row(const UltimateRow& row, std::string_view options) {
    Measurement run = measure(fmt::format("solve --game ultimate --goal win --position {} {}", row.position, options));
    if (run.is_answered() && (run.report["result"] == run.report["to_move"]) != row.mover_wins) {
        throw Error(fmt::format("wrong answer with {}: {}", options, run.report.dump()));
    }
    return run;
}

void run_boards() {
    print_heading("Small boards, with default options (median of 9 runs)");
    for (const char* command : {"solve --game torus3", "solve --game plane4", "solve --game plane5:k=4",
                                "count --game plane4", "count --game ultimate --perft 8"}) {
        print_row(command, median_of(9, command));
    }
}

void run_setup() {
    fmt::print("\n{:<70}{:>10}\n", "Set-up: info on the largest boards (median of 3 runs)", "seconds");
    std::filesystem::current_path(std::filesystem::path(ZERMELO_PROGRAM).parent_path().parent_path());
    std::filesystem::create_directory("boards");
    for (const std::string& game : largest_boards("boards")) {
        fmt::print("  {:<68}{:>10.4f}\n", game, median_of(3, "info --game " + game).seconds);
    }
}

void run_ultimate() {
    print_heading("Ultimate, dfpn, one thread, against the peer's recorded times");
    Mean speed;
    Mean where_finished;
    int number = 0;
    for (const UltimateRow& row : ultimate_rows()) {
        const Measurement run = solve_row(row, "--solver dfpn --threads 1");
        const double ratio = row.peer_seconds / run.seconds;
        speed.add(ratio);
        if (row.peer_finished) where_finished.add(ratio);
        print_row(fmt::format("row {}", ++number), run, fmt::format("{}{:.1f}x", row.peer_finished ? "" : "> ", ratio));
    }
    fmt::print("  speed over the peer: {}; where it finished, {}\n", speed.text(), where_finished.text());
}

void run_threads(std::string_view solver) {
    print_heading(fmt::format("Ultimate, {}: rows that take one thread 0.25 to 5 s", solver));
    Mean speed;
    int number = 0;
    for (const UltimateRow& row : ultimate_rows()) {
        ++number;
        const Measurement one = solve_row(row, fmt::format("--solver {} --threads 1 --time-limit 5", solver));
        if (!one.is_answered() || one.seconds < 0.25) continue;
        const Measurement two = solve_row(row, fmt::format("--solver {} --threads 2", solver));
        speed.add(one.seconds / two.seconds);
        print_row(fmt::format("row {}, one thread", number), one);
        print_row(fmt::format("row {}, two threads", number), two, fmt::format("{:.2f}x", one.seconds / two.seconds));
    }
    fmt::print("  two threads over one: {}\n", speed.text());
}

void run_proofs() {
    fmt::print("\n{:<55}{:>10}{:>12}{:>8}{:>8}{:>8}{:>11}{:>8}\n",
               "Proofs, one thread; write and check over the search", "search s", "nodes", "B/node", "write", "check",
               "M nodes/s", "MiB");
    std::filesystem::current_path(std::filesystem::path(ZERMELO_PROGRAM).parent_path().parent_path());
    std::vector<std::pair<std::string, std::string>> works;
    for (const char* game : {"plane5:k=4", "plane:w=7,h=4,k=4", "plane:w=8,h=4,k=4", "plane:w=5,h=4,k=3,rule=misere",
                             "connect4:w=8,h=4", "connect4:w=6,h=5", "connect4:w=6,h=4 --goal distance"}) {
        works.emplace_back(game, game);
    }
    const std::vector<UltimateRow> rows = ultimate_rows();
    for (const int row : {4, 20, 2}) {
        works.emplace_back(fmt::format("Ultimate, row {}", row),
                           "ultimate --goal win --position " + rows.at(row - 1).position);
    }
    for (const auto& [label, game] : works) {
        const nlohmann::json solved = measure("solve --threads 1 --proof bench.proof --game " + game).report;
        const Measurement checked = measure("verify bench.proof");
        if (checked.report["possible"] != solved["possible"]) throw Error("a proof fails: " + checked.report.dump());
        const double search = solved["seconds"];
        const double check = checked.report["seconds"];
        const double nodes = solved["proof_nodes"];
        fmt::print("  {:<53}{:>10.2f}{:>12.0f}{:>8.2f}{:>8.2f}{:>8.2f}{:>11.1f}{:>8.0f}\n", label, search, nodes,
                   solved["proof_bytes"].get<double>() / nodes, solved["proof_seconds"].get<double>() / search,
                   check / search, nodes / check / 1e6, checked.mebibytes);
        std::fflush(stdout);
    }
    std::filesystem::remove("bench.proof");
}

void run_tables() {
    print_heading("Tables");
    std::filesystem::current_path(std::filesystem::path(ZERMELO_PROGRAM).parent_path().parent_path());
    const std::vector<std::string> games{"plane4", "quixo4", "connect4:w=6,h=4"};
    const std::string plugin = "examples/quixo.so";
    for (const std::string& game : games) {
        const std::string command =
            fmt::format("tabulate --game {0} --out {0}.table --plugin {1} --threads ", game, plugin);
        const Measurement one = median_of(3, command + "1");
        const Measurement two = median_of(3, command + "2");
        print_row(game + ", one thread", one,
                  fmt::format("{} positions in {} bytes", one.report["positions"].dump(), one.report["bytes"].dump()));
        print_row(game + ", two threads", two, fmt::format("{:.2f}x", one.seconds / two.seconds));
        print_row(game + ", verify", measure(fmt::format("verify {}.table --plugin {}", game, plugin)));
    }
    for (const std::string& game : games) {
        fmt::print("  {}\n", game);
        time_look_ups(game + ".table", {plugin});
        std::filesystem::remove(game + ".table");
    }
}

// The default solver first, and then each that may be named, within three times its nodes.
void run_examples() {
    print_heading("Example plugins, one thread");
    for (const std::string game : {"nim:heaps=5-7-9-11", "wild:w=4,h=3,rule=misere", "dots-and-boxes3", "domineering8",
                                   "hex6", "hex7", "breakthrough:w=6,h=5"}) {
        const std::string name = game.substr(0, game.find_first_of(":0123456789"));
        const std::string solve =
            fmt::format("solve --threads 1 --plugin " ZERMELO_EXAMPLES "/{}.so --game {}", name, game);
        const Measurement tried = median_of(3, solve);
        print_row(game, tried, tried.report.value("solver", ""));
        for (const char* solver : {"alphabeta", "pns", "dfpn"}) {
            const std::uint64_t nodes = tried.report.at("nodes");
            print_row(fmt::format("  --solver {}", solver),
                      measure(fmt::format("{} --solver {} --node-limit {}", solve, solver, 3 * nodes)));
        }
    }
}

void run_othello() {
    print_heading("Othello, two threads");
    const Measurement run =
        measure("solve --threads 2 --goal score --plugin " ZERMELO_EXAMPLES "/othello.so --game othello6");
    print_row("othello6", run, "score " + run.report.at("score").dump());
}

struct Part {
    std::string_view name;
    void (*run)();
};

// They run in this order. The last four take memory here, and a child's peak is never less than its parent's.
constexpr std::array<Part, 13> parts{{
    {"boards", run_boards},
    {"ultimate", run_ultimate},
    {"dfpn-threads", [] { run_threads("dfpn"); }},
    {"alphabeta-threads", [] { run_threads("alphabeta"); }},
    {"pns-threads", [] { run_threads("pns"); }},
    {"proofs", run_proofs},
    {"examples", run_examples},
    {"othello", run_othello},
    {"explorer", run_explorer},
    {"tables", run_tables},
    {"setup", run_setup},
    {"plugins", run_plugins},
    {"call", run_call},
}};

}  // namespace
}  // namespace zermelo::benchmark

int main(int argc, char** argv) try {
    using namespace zermelo;
    std::vector<std::string> names(argv + 1, argv + argc);
    if (names == std::vector<std::string>{"--help"}) {
        fmt::print("Usage: tools/run bench [PART...]\n\nParts: {}. By default, the first two.\n",
                   fmt::join(detail::names_of(benchmark::parts), ", "));
        return 0;
    }
    if (names.empty()) names = {"boards", "ultimate"};
    std::vector<std::size_t> chosen;
    for (const std::string& name : names)
        chosen.push_back(detail::choose(name, detail::names_of(benchmark::parts), "part"));
    std::ranges::sort(chosen);
    for (const std::size_t part : chosen) benchmark::parts[part].run();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "zermelo-bench: %s\n", error.what());
    return 2;
}
