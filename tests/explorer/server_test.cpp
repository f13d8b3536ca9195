#include <csignal>
#include <future>

#include "explorer/served.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Server, TwentyClientsAtOnceGetWhatAnalyzePrints) {
    const Served served("--memory 64M --time-limit 5m");
    std::vector<std::pair<std::string, std::future<json>>> answers;
    for (int client = 0; client < 20; ++client) {
        const std::string moves = std::to_string(client % 10) + ",15," + std::to_string(10 + client / 10);
        answers.emplace_back(moves, std::async(std::launch::async, [&served, moves] {
                                 return served.ask("analysis", {{"game", "plane4:k=3"}, {"moves", moves}});
                             }));
    }
    for (auto& [moves, future] : answers) {
        const json answer = future.get();
        const json expected = json::parse(run("analyze --game plane4:k=3 --json --moves " + moves).out);
        ASSERT_EQ(answer.at("moves").size(), expected["moves"].size());
        for (std::size_t i = 0; i < answer["moves"].size(); ++i)
            expect_fields(answer["moves"][i], expected["moves"][i].dump());
    }
}

// With one seat and no limit to speak of, the second analysis can only end if the first was stopped.
TEST(Server, ASearchBlocksNoBoardAndStopsWhenItsClientLeaves) {
    Served served("--memory 16M --time-limit 1d");
    int reports = 0;
    http::send(served.port(), {"POST", "/api/analysis", R"({"game": "plane9:k=5"})"}, [&] {
        EXPECT_EQ(served.ask("position", {{"moves", "4"}})["position"], ".../.X./...");
        return ++reports < 2;
    });
    EXPECT_EQ(reports, 2);
    expect_fields(served.ask("analysis", json::object()), R"({"result": "X", "plies": 7, "done": true})");
    served.process().send(SIGTERM);
    EXPECT_EQ(served.process().wait().exit_code, 0);
}

TEST(Server, AnswersFromATableAndKeepsTheOneThatItMakes) {
    const ScratchFolder folder;
    ASSERT_EQ(run("tabulate --game plane3 --out " + folder.path() + "/t").exit_code, 0);
    const Served served("--table " + folder.path() + "/t");
    expect_fields(served.ask("analysis", {{"moves", "4 1"}}), R"({"result": "X", "plies": 5, "nodes": 0})");
    // The table lacks the games that O starts.
    expect_fields(served.ask("analysis", {{"position", ".../.O./..."}}), R"({"result": "draw", "solver": "dfpn"})");
    EXPECT_GT(served.ask("analysis", {{"game", "vanishing"}}).at("nodes"), 0);
    expect_fields(served.ask("analysis", {{"game", "vanishing"}, {"moves", "1"}}),
                  R"({"result": "X", "plies": 12, "nodes": 0})");
}

TEST(Server, ReadsOtherMarksAndRecords) {
    const Served served;
    expect_fields(served.ask("position", {{"position", ".../.../RY."}, {"marks", "R,Y"}, {"cell_order", "rows-up"}}),
                  R"({"position": "XO./.../..."})");
    expect_fields(served.ask("position", {{"position", "(;B[aa];W[ba])"}}), R"({"played": ["0", "1"]})");
}

TEST(Server, StopsASearchAtItsTimeLimit) {
    expect_fields(Served("--time-limit 0.2").ask("analysis", {{"game", "plane9:k=5"}}),
                  R"({"result": null, "stopped": "time", "done": true})");
}

TEST(Server, AnswersOnlyItsOwnPage) {
    const Served served;
    const std::string port = std::to_string(served.port());
    const auto status = [&](const http::Headers& headers) {
        return served.send({"POST", "/api/position", "{}", headers}).status;
    };
    EXPECT_EQ(status({{"Host", "localhost:" + port}, {"Origin", "http://localhost:" + port}}), 200);
    EXPECT_EQ(status({{"Host", "localhost.example:" + port}}), 403);
    EXPECT_EQ(status({{"Origin", "http://site.example"}}), 403);
    EXPECT_EQ(status({{"Origin", "http://127.0.0.1:1"}}), 403);
    EXPECT_EQ(status({{"Origin", "null"}}), 403);
    EXPECT_EQ(status({{"Content-Encoding", "gzip"}}), 415);
    EXPECT_THAT(served.send({"GET", "/"}).headers["content-security-policy"], HasSubstr("default-src 'self'"));
    expect_refused("serve --port " + port, "cannot listen on port " + port);
}

TEST(Server, RefusesWhatIsTooLargeOrMalformed) {
    const Served served;
    EXPECT_THAT(served.ask("position", {{"position", std::string(70'000, '.')}}).value("error", ""),
                HasSubstr("limit of 64 KiB"));
    http::Headers many;
    for (int i = 0; i < 40; ++i) many.emplace("padding-" + std::to_string(i), std::string(4000, 'a'));
    EXPECT_EQ(served.send({"GET", "/", "", many}).status, 400);
    EXPECT_EQ(served.send({"GET", "/absent"}).status, 404);
    for (const std::string& body : {std::string("{"), std::string(60'000, '['), std::string(R"({"game": 3})"),
                                    std::string(R"({"moves": "4 4"})")}) {
        EXPECT_EQ(served.send({"POST", "/api/analysis", body}).status, 400);
    }
    EXPECT_EQ(served.send({"GET", "/?query"}).status, 200);
}

TEST(Server, ReadsNoPositionThatItsMemoryCannotHold) {
    EXPECT_THAT(Served("--memory 16M").ask("position", {{"position", std::string(60'000, '/')}}).value("error", ""),
                HasSubstr("Give --memory"));
}

TEST(Server, OpensNoFileThatARequestNames) {
    const ScratchFolder folder;
    const std::string offered = folder.write("offered.toml", "cells = 2\nlines = [[0]]\n");
    const std::string other = folder.write("other.toml", "cells = 3\nlines = [[0]]\n");
    const Served served("--game " + offered + " --plugin \"" ZERMELO_EXAMPLES "/wild.so\"");
    EXPECT_EQ(served.ask("position", {{"game", offered}})["position"], "..");
    for (const std::string& spec :
         {other, "wild:board=" + other, std::string("other.toml"), std::string("wild:board=other.toml")}) {
        EXPECT_THAT(served.ask("position", {{"game", spec}}).value("error", ""), HasSubstr("opens no file")) << spec;
    }
    for (const char* field : {"plugin", "position_file", "weights"}) {
        EXPECT_THAT(served.ask("position", {{field, other}}).value("error", ""), HasSubstr("unknown field"));
    }
}

}  // namespace
}  // namespace zermelo::test
