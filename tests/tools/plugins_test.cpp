// Loading plugins, and what a user sees when one is at fault.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/reports.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string nim_file = ZERMELO_EXAMPLES "/nim.so";
const std::string with_plain = plugin_option("plain");

Finished run_with_path(const std::string& folders, const std::string& command) {
    std::vector<std::string> words = command_line(command);
    words.insert(words.begin(), {"/usr/bin/env", "ZERMELO_PLUGIN_PATH=" + folders});
    return Process(words).wait();
}

TEST(Plugins, WorkWithEveryCommand) {
    const std::string nim = " --game nim:heaps=1-2 --plugin \"" + nim_file + "\"";
    expect_report("solve --goal distance" + nim,
                  R"({"game": "nim:heaps=1-2", "result": "X", "plies": 3, "best_move": "2:1"})");
    expect_report("count" + nim, R"({"games": "5", "outcomes": {"X": "3", "draw": "0", "O": "2"}})");
    expect_report("lines --count" + nim, R"({"count": "2"})");
    expect_report("info" + nim, R"({"position": "X:1-2", "cells": 0})");
    expect_report("check-game" + nim, R"({"conforms": true, "complete": true})");
    expect_report("solve --batch -" + nim, R"({"position": "O:1-1", "result": "X"})", 0, "2:1\n");
}

TEST(Plugins, AreListedWithTheirParameters) {
    EXPECT_THAT(run("list" + with_plain).out, AllOf(HasSubstr("plain.so"), HasSubstr("stones=12"),
                                                    HasSubstr("in the pile (0 to 900)"), HasSubstr("remainders")));
    const nlohmann::json ring = nlohmann::json::parse(run("list --json" + with_plain).out).at("topologies").back();
    EXPECT_EQ(ring.at("name"), "ring");
    expect_fields(ring.at("parameters").at(0), R"({"name": "n", "default": "5", "least": 1, "most": 7})");
    expect_fields(ring.at("parameters").at(1), R"({"name": "k"})");
}

TEST(Plugins, AreFoundOnThePathAndLoadedOnce) {
    const Finished finished = run_with_path(":/no/such/folder:" ZERMELO_EXAMPLES ":" ZERMELO_EXAMPLES "/.",
                                            "solve --game wild:board=hexagonal,n=2 --plugin \"" + nim_file + "\"");
    EXPECT_EQ(finished.exit_code, 0);
    EXPECT_THAT(finished.err, HasSubstr("skipping the folder \"/no/such/folder\""));
}

TEST(Plugins, ABareNameIsAFileInTheCurrentFolder) {
    const Finished finished = Process({"/usr/bin/env", "-C", ZERMELO_EXAMPLES, ZERMELO_PROGRAM, "solve", "--plugin",
                                       "nim.so", "--game", "nim"})
                                  .wait();
    EXPECT_THAT(finished.out, HasSubstr("X wins"));
}

TEST(Abi1, AGameWithoutHooksHasTheValuesOfItsRemainders) {
    for (const std::string solver : {"minimax", "alphabeta", "pns", "dfpn"}) {
        const std::string solve = fmt::format("solve --goal distance --solver {}{}", solver, with_plain);
        expect_report(solve + " --game pile",
                      R"({"game": "pile:stones=12,most=3,rule=normal,note=none", "result": "O", "plies": 6})");
        expect_report(solve + " --game pile13 --to-move O", R"({"result": "O", "plies": 7, "best_move": "t1"})");
        expect_report(solve + " --game pile9:rule=misere", R"({"result": "O"})");
    }
    expect_report("solve --goal distance --game pile:most=150 --position O140" + with_plain,
                  R"({"best_move": "t140"})");
    expect_refused("solve --game pile --position what" + with_plain, "position \"what\": write it like X12.");
    expect_refused("solve --game pile --position X3 --to-move O" + with_plain, "has X to move, not O");
}

TEST(Abi1, AGameWithHooksTakesABoard) {
    for (const std::string without : {"epsilon", "packed", "remainders", "all"}) {
        expect_report(
            fmt::format("solve --goal distance --game board-pile:board=torus4,k=3 --without {}{}", without, with_plain),
            R"({"position": "X16", "result": "O", "plies": 8})");
    }
    expect_report("check-game --game board-pile5:k=3" + with_plain, R"({"conforms": true})");
    EXPECT_THAT(run("solve --game board-pile" + with_plain).out, HasSubstr("\n|||||||||\n"));
    expect_refused("solve --game board-pile:k=4" + with_plain, "the board has no line");
}

TEST(Abi1, ATopologyGetsEveryRuleAndItsSymmetries) {
    expect_report(
        "info --game ring:n=7,k=2" + with_plain,
        R"({"cells": 7, "lines": 7, "symmetries": "14", "gluing": {"left_right": "plain", "top_bottom": "none"}})");
    expect_report("solve --game ring:k=2 --moves mi --goal distance" + with_plain,
                  R"({"position": "..X..", "result": "X", "plies": 2})");
    expect_report("solve --game ring:k=2,rule=misere" + with_plain, R"({"result": "O"})");
    expect_report("solve --game ring:n=4,k=3,rule=maker-breaker" + with_plain, R"({"result": "O"})");
    expect_report("solve --game ring:k=2,gravity=true" + with_plain,
                  R"({"result": "X", "line": ["1", "1", "1", "1", "1"]})");
}

TEST(BadPlugin, AFileThatIsNone) {
    const ScratchFolder folder;
    const auto expect_file_refused = [](const std::string& file, const std::string& cause) {
        expect_refused("list --plugin \"" + file + "\"", "cannot load the plugin \"" + file + "\": " + cause);
    };
    expect_file_refused("missing.so", "it cannot be read as a file: No such file");
    expect_file_refused(folder.path(), "it cannot be read as a file: Is a directory");
    expect_file_refused(folder.write("empty.so", ""), "it is not a plugin");
    expect_file_refused(folder.write("source.cpp", std::string(200, '/')), "it is not a plugin");
    expect_file_refused(TEST_PLUGINS "/no-entry.so", "it is not a plugin: it has no zermelo_plugin_entry");

    const std::string half = folder.path() + "/half.so";
    std::filesystem::copy(nim_file, half);
    std::filesystem::resize_file(half, std::filesystem::file_size(half) / 2);
    expect_file_refused(half, "the file is cut short");
}

TEST(BadPlugin, ATableThatCannotBeUsed) {
    expect_refused("list" + plugin_option("newer-abi"), "ABI 1000, which is newer");
    expect_refused("list" + plugin_option("name-taken"), "\"torus\" is already taken by a built-in game");
    expect_refused("list" + plugin_option("sized-name-taken"), "\"torus3\" is already taken");
    expect_refused("list" + with_plain + plugin_option("name-taken"), "\"ring\" is already taken by the plugin");
    expect_refused("list" + plugin_option("bad-name"), "\"a:b\" cannot name");
    expect_refused("list" + plugin_option("large-state"), "state_bytes of pile is 129");
}

TEST(BadPlugin, AnExceptionIsReportedFromAnyFunctionAndThread) {
    const std::string broken = plugin_option("broken") + " --game broken:flaw=throw-";
    for (const std::string where : {"make", "outcome", "play", "write", "hook"}) {
        for (const std::string solver : {"alphabeta", "pns", "dfpn"}) {
            expect_refused(fmt::format("solve --threads 3 --solver {}{}{}", solver, broken, where),
                           "threw an exception: boom");
        }
    }
    expect_refused("count" + broken + "play", "failed in play() of the plugin");
    expect_refused("count" + broken + "number", "not a std::exception");
    expect_refused("check-game" + broken + "play", "at or after the moves \"2 2\"");
    expect_refused("solve --position Xy" + broken + "none", "position \"Xy\": the plugin threw an exception");
    expect_refused("list" + plugin_option("throws-at-once"), "could not be caught: stoi");
}

TEST(BadPlugin, RanksOutsideTheirLayersAreRefused) {
    const std::string solve = "solve --solver retrograde" + plugin_option("broken") + " --game ranked:flaw=";
    expect_report(solve + "none", R"({"result": "O", "plies": 6})");
    expect_refused(solve + "lower-layer", "outside that layer and the next");
    expect_refused(solve + "small-layer", "past that layer's size");
    expect_report(solve + "small-layer --without ranks", R"({"result": "O", "plies": 6})");
}

TEST(BadPlugin, ACycleIsPrintedByEverySearchAndWalk) {
    for (const std::string command : {"solve --solver minimax", "solve --solver alphabeta", "solve --solver pns",
                                      "solve --solver dfpn", "lines --policy all --count"}) {
        const Finished finished =
            run(command + " --game broken:flaw=only-cycle --position X7" + plugin_option("broken"));
        EXPECT_EQ(finished.exit_code, 2) << command;
        EXPECT_THAT(finished.err, HasSubstr("has a cycle: from position \"X7\", playing \"2 -2\"")) << command;
    }
    expect_refused("solve --game broken:flaw=endless" + plugin_option("broken"), "more than 1000 plies");
}

TEST(BadPlugin, AMalformedBoard) {
    const std::string board = "info" + plugin_option("broken") + " --game broken-board:flaw=";
    expect_report(board + "none", R"({"lines": 2})");
    expect_refused(board + "huge", "the limit is 384");
    expect_refused(board + "outside", "leaves the cells 0 to 2");
    expect_refused(board + "twice", "holds a cell twice");
    expect_refused(board + "names", "two cells are named \"a\"");
    expect_refused(board + "layout", "places 4 cells");
    expect_refused(board + "throw", "threw an exception: boom");
    expect_refused(board + "none,gravity=true", "no columns");
}

}  // namespace
}  // namespace zermelo::test
