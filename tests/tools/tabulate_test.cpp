// `tabulate`, `--table`, and `verify` of a table.

#include <csignal>

#include "support/experiments.hpp"
#include "support/waiting.hpp"
#include "zermelo/detail/table_file.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

class Tables : public testing::Test {
protected:
    // Returns the file's path.
    std::string make(const std::string& game, const std::string& name = "table") const {
        const Finished finished = run("tabulate --game " + game + " --out " + path(name));
        EXPECT_EQ(finished.exit_code, 0) << finished.err;
        return path(name);
    }

    std::string path(const std::string& name) const { return folder.path() + "/" + name; }
    std::size_t files() const { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); }

    // A file with good checksums, in which `change` has been made to the first block and the index.
    std::string forge(const std::string& good,
                      const std::function<void(tablebase::TableFile&, tablebase::Block&)>& change,
                      std::size_t number = 0) const {
        tablebase::TableFile table = tablebase::TableFile::open(good);
        const auto records = std::make_shared<tablebase::RecordFile>("", tablebase::RecordFile::Mode::update);
        for (std::size_t i = 0; tablebase::Extent & extent : table.extents) {
            tablebase::Block block;
            tablebase::BlockDecoder().decode(table.records->read(extent.offset), extent, block);
            if (i++ == number) change(table, block);
            const std::string record(tablebase::BlockEncoder().encode(block));
            table.tally.entries += block.codes.size() - extent.entries;
            extent = {extent.first_key, block.codes.size(), records->append(record),
                      static_cast<std::uint32_t>(record.size())};
        }
        table.records = records;
        std::string bytes;
        table.write([&](std::string_view piece) { bytes += piece; });
        return folder.write("forged", bytes);
    }

    ScratchFolder folder;
};

TEST_F(Tables, HaveTheKnownCounts) {
    expect_report(
        "tabulate --game vanishing --out " + path("t"),
        R"({"positions": 128170, "outcomes": {"X": 54853, "draw": 13193, "O": 60124}, "result": "X", "plies": 13})");
    expect_report("tabulate --game plane3 --out " + path("t"),
                  R"({"positions": 5478, "positions_up_to_symmetry": 765, "result": "draw", "plies": null})");
    EXPECT_EQ(files(), 1);
}

// Two rows, whose 1,152 or 28,800 symmetries are listed and are not.
TEST_F(Tables, CountClassesAsCountDoes) {
    for (const std::string game :
         {"plane:w=4,h=2,k=4", "plane:w=5,h=2,k=5", "torus3 --moves 0,4", "morris:board=klein3"}) {
        const nlohmann::json count = nlohmann::json::parse(run("count --json --game " + game).out);
        const nlohmann::json wanted{{"positions", count["positions"]},
                                    {"positions_up_to_symmetry", count["positions_up_to_symmetry"]}};
        expect_report("tabulate --game " + game + " --out " + path("t"), wanted.dump());
        expect_report("export --up-to-symmetry " + path("t") + " --out " + path("t.csv"),
                      nlohmann::json{{"rows", count["positions_up_to_symmetry"]}}.dump());
    }
}

TEST_F(Tables, AreTheSameOnAnyNumberOfThreads) {
    for (const std::string game : {"vanishing", "connect4:w=4,h=4 --without ranks"})
        EXPECT_TRUE(text_in(make(game + " --threads 1", "one")) == text_in(make(game + " --threads 4", "four")))
            << game;
}

TEST_F(Tables, AnswerWithoutASearch) {
    const std::string table = " --table " + make("torus3");
    expect_report("solve" + table, R"({"game": "torus:w=3,h=3,k=3", "result": "X", "plies": 7, "nodes": 0})");
    expect_report("analyze --game torus3 --moves 0" + table, R"({"result": "X", "plies": 6, "nodes": 0})");
    expect_report("lines --count" + table, R"({"count": "5184"})");
    expect_report("lines --count --policy value" + table, R"({"count": "41040"})");
    EXPECT_THAT(run("play --as O" + table).out, HasSubstr("Proved: X wins in 7 plies."));
    EXPECT_EQ(objects_in(run("solve --json --batch -" + table, "0\n0 1\n0 1 2\n").out).size(), 3);
    ASSERT_EQ(run("solve --proof " + path("proof") + table).exit_code, 0);
    expect_report("verify " + path("proof"), R"({"valid": true, "plies": 7})");
}

TEST_F(Tables, AreRefusedForAnotherGameOrPosition) {
    const std::string table = make("plane3 --moves 4");
    expect_refused("solve --game torus3 --table " + table, "it is about another game: plane:w=3,h=3,k=3");
    expect_refused("solve --moves 0 --table " + table, "It has only what follows from \".../.X./...\"");
    expect_refused("solve --moves 4 --solver pns --table " + table, "Leave out --solver");
    expect_refused("solve --moves 4 --proof " + table + " --table " + table, "which is an input");
    expect_refused("solve --table " + folder.write("text", "XO./.X./..."), "it is not a table");
    expect_refused("solve --table " + path("none"), "No such file");
    expect_report("verify --game torus3 " + table, R"({"valid": false})", 1);
    expect_refused("tabulate --game plane3", "needs --out");
    EXPECT_THAT(run("verify -", text_in(table)).err, HasSubstr("a table must be a file"));
}

TEST_F(Tables, KnowTheirRuleFileAndTheirPlugin) {
    const std::string rules = folder.write("a.toml", "cells = 4\nlines = [[0, 1], [0, 2]]");
    const std::string table = " --table " + make(rules);
    expect_report("solve --game " + folder.write("b.toml", text_in(rules)) + table, R"({"result": "X", "plies": 3})");
    folder.write("a.toml", "cells = 4\nlines = [[0, 1]]");
    expect_refused("solve --game " + rules + table, "as that file was then");
    expect_report("solve" + table, R"({"result": "X"})");

    const std::string ranked = " --table " + make("pile" + plugin_option("ranked-pile"));
    expect_report("solve" + ranked + plugin_option("ranked-pile"), R"({"result": "X", "plies": 15})");
    expect_refused("solve" + ranked + plugin_option("pile"), "other rules, keys or ranks");
    expect_refused("solve" + ranked, "--plugin");
}

TEST_F(Tables, OfEveryKindOfGamePassTheChecker) {
    const std::string ending =
        "\"X;XX.XOOOO@;OX.OX..X./XOXXXXOXO/XOO.OXXX./X..X.XXXO/OOOOX..X./O..O..OO./OO.XOXXXO/OOO....../OXXOXX.OO\"";
    for (const std::string& game : std::vector<std::string>{
             "klein3:rule=misere", "connect4:w=4,h=3,k=3", "plane:w=5,h=2,k=3,exact=true",
             "plane3 --without ranks --to-move O", "morris:board=projective3", "morris:board=klein,w=4,h=2",
             ("vanishing:board=" RULE_FILES "/fano.toml"), "plane3 --moves 0,3,1,4,2", "ultimate --position " + ending,
             ("quixo3 --plugin \"" ZERMELO_EXAMPLES "/quixo.so\""),
             ("dots-and-boxes:w=2,h=1 --plugin \"" ZERMELO_EXAMPLES "/dots-and-boxes.so\"")}) {
        const std::string plugin = game.substr(std::min(game.find(" --plugin"), game.size()));
        const nlohmann::json solved = nlohmann::json::parse(run("solve --goal distance --json --game " + game).out);
        expect_report("verify " + make(game) + plugin,
                      nlohmann::json{{"valid", true}, {"result", solved["result"]}, {"plies", solved["plies"]}}.dump());
    }
}

TEST_F(Tables, NoDamageEscapesVerifyOrGivesAWrongAnswer) {
    const std::string good = text_in(make("morris:men=2,k=2"));
    const nlohmann::json truth = nlohmann::json::parse(run("solve --json --table " + path("table")).out);
    for (std::size_t place = 0; place < good.size(); place += 7) {
        std::string bytes = good;
        bytes[place] = static_cast<char>(bytes[place] ^ 16);
        for (const std::string& bad : {bytes, good.substr(0, place)}) {
            ASSERT_NE(run("verify " + folder.write("bad", bad)).exit_code, 0) << place;
            const Finished finished = run("solve --json --table " + path("bad"));
            if (finished.exit_code == 2) continue;
            EXPECT_EQ(nlohmann::json::parse(finished.out).at("line"), truth["line"]);
        }
    }
    expect_refused("solve --table " + folder.write("bad", good.substr(0, good.size() - 1)), "damaged or cut short");
    expect_refused("solve --table " + folder.write("bad", std::string(good).replace(8, 1, "\2")), "Upgrade Zermelo");
}

TEST_F(Tables, AForgedValueEntryOrCountIsRejected) {
    using tablebase::Block;
    using tablebase::TableFile;
    const auto reason_for = [&](const std::string& file) {
        const Finished finished = run("verify --json " + file);
        EXPECT_EQ(finished.exit_code, 1) << finished.err;
        return nlohmann::json::parse(finished.out).value("reason", "");
    };
    for (const std::string game : {"morris:step=any", "morris:step=any --without ranks"}) {
        const std::string good = make(game);
        const std::size_t last = TableFile::open(good).extents.size() - 1;
        expect_report("verify " + forge(good, [](TableFile&, Block&) {}), R"({"valid": true})");
        for (std::size_t entry = 0; entry < 300; entry += 37) {
            // A draw becomes a win, and any other takes two plies more.
            const auto change = [&](TableFile&, Block& block) {
                auto& code = block.codes.at(entry);
                code = static_cast<std::uint16_t>(code == 0 ? 7 : code + 4);
            };
            EXPECT_THAT(reason_for(forge(good, change, last)), HasSubstr("the position"));
        }
        const auto drop = [](TableFile& table, Block& block) {
            block.keys.resize(block.keys.size() - table.header.key_words);
            block.codes.pop_back();
        };
        EXPECT_THAT(reason_for(forge(good, drop, last)), HasSubstr("lacks the position"));
        EXPECT_THAT(reason_for(forge(good, [](TableFile& table, Block&) { ++table.tally.outcomes[0]; })),
                    HasSubstr("its counts"));
    }
    // The same values are false under another rule, which has the same keys.
    const auto relabel = [](TableFile& table, Block&) { table.header.subject.game += ",rule=misere"; };
    EXPECT_THAT(reason_for(forge(make("plane3"), relabel)), HasSubstr("the position"));
}

TEST_F(Tables, WhatCannotFitIsRefusedWithAnEstimateSlow) {
    for (const std::string game : {"ultimate --memory 64M", "connect4 --memory 64M", "plane5:k=4 --memory 64M"})
        expect_refused("tabulate --game " + game + " --out " + path("t"), "a --memory of");
    EXPECT_EQ(files(), 0);
    const Finished finished = run("solve --json --game vanishing:board=plane9,keep=5 --memory 32M");
    expect_fields(nlohmann::json::parse(finished.out), R"({"result": null, "stopped": "memory"})");
    EXPECT_THAT(finished.err, HasSubstr("do not fit in the memory cap"));
}

TEST_F(Tables, KeepTheUnfinishedWorkOfAnother) {
    const std::string out = " --threads 1 --out " + path("t");
    ASSERT_EQ(run("tabulate --game plane3 --node-limit 1000" + out).exit_code, 3);
    expect_refused("tabulate --game morris" + out, "the unfinished table of another game");
    expect_report("tabulate --game plane3 --node-limit 1000" + out, R"({"positions": 5478})");
}

TEST_F(Tables, OfFormat1StillOpen) {
    for (const auto& row : objects_in(text_in(TEST_DATA "/tables-1/facts.jsonl"))) {
        const std::string file = TEST_DATA "/tables-1/" + row.at("file").get<std::string>();
        expect_report("verify \"" + file + '"' + plugin_option("ranked-pile"), row.at("verified").dump());
    }
}

using SlowTables = Tables;

// Tromp counts the positions. The layers are far larger than the cap.
TEST_F(SlowTables, GoOnAfterAKillWithinASmallCap) {
    const std::string command = "tabulate --game connect4:w=5,h=5 --memory 32M --json --out " + path("t");
    const std::string work = path(".t.work");
    for (const std::uintmax_t bytes : {2'000'000, 20'000'000}) {
        Process process(command_line(command + " --threads 1"));
        std::error_code absent;
        wait_until([&] { return std::filesystem::exists(work) && std::filesystem::file_size(work, absent) > bytes; },
                   "the work file");
        if (bytes == 2'000'000) expect_refused(command, "another tabulation is using");
        process.send(SIGKILL);
        ASSERT_EQ(process.wait().exit_code, 128 + SIGKILL);
    }
    const nlohmann::json report = nlohmann::json::parse(run(command).out);
    expect_fields(report, R"({"positions": 69763700, "result": "draw"})");
    EXPECT_LT(report.at("nodes"), report.at("positions_up_to_symmetry"));
    EXPECT_EQ(files(), 1);
    EXPECT_TRUE(text_in(path("t")) == text_in(make("connect4:w=5,h=5")));
}

}  // namespace
}  // namespace zermelo::test
