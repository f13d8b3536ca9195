// The files in experiments/, their records, and the manual's figures from them.

#include <map>
#include <regex>

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

namespace fs = std::filesystem;

const fs::path shipped_folder = SOURCE_FOLDER "/experiments";

std::string record_file(const std::string& name, const std::string& file) {
    return text_in(shipped_folder / "results" / name / file);
}

TEST(ShippedExperiments, Torus3RepeatsNodeForNode) {
    const Finished finished = run("experiment check --strict \"" SOURCE_FOLDER "/experiments/torus3.toml\"");
    EXPECT_EQ(finished.exit_code, 0) << finished.out;
}

// So `experiment run` has nothing left to do, every expectation is met, and the tables are those of the rows.
TEST(ShippedExperiments, HaveWholeRecordsAndCurrentReportsSlow) {
    for (const fs::directory_entry& entry : fs::directory_iterator(shipped_folder)) {
        const fs::path& file = entry.path();
        if (file.extension() != ".toml") continue;
        const std::string name = file.stem();
        const ScratchFolder copy;
        copy.write("results.jsonl", record_file(name, "results.jsonl"));
        const std::size_t rows = objects_in(record_file(name, "results.jsonl")).size();
        expect_report("experiment run \"" + file.string() + "\" --out " + copy.path(),
                      nlohmann::json{{"runs", rows}, {"kept", rows}}.dump());
        for (const char* output : {"results.csv", "report.md", "table.tex"}) {
            EXPECT_TRUE(text_in(copy.path() + "/" + output) == record_file(name, output)) << name << ": " << output;
        }
    }
}

TEST(ShippedExperiments, NoSolverTechniqueOrTableChangesAnAnswer) {
    for (const char* name : {"solvers", "ultimate"}) {
        std::map<std::string, nlohmann::json> answers;
        std::size_t compared = 0;
        for (const nlohmann::json& row : objects_in(record_file(name, "results.jsonl"))) {
            if (row.at("status") == "unknown") continue;
            const std::string question = row.at("game").dump() + row.at("position").dump() + row.at("goal").dump();
            const auto [first, is_new] = answers.emplace(question, row.at("possible"));
            EXPECT_EQ(row.at("possible"), first->second) << row;
            compared += is_new ? 0 : 1;
        }
        EXPECT_GT(compared, 50) << name;
    }
}

TEST(ShippedExperiments, ProveTheLabelsOfUltimatesBenchmark) {
    const std::string labels = text_in(shipped_folder / "positions/ultimate-benchmark.tsv");
    std::size_t proved = 0;
    for (const nlohmann::json& row : objects_in(record_file("ultimate", "results.jsonl"))) {
        if (row.at("label") != "Benchmark") continue;
        const char* label = row.at("result") == row.at("to_move") ? "\tyes\t" : "\tno\t";
        EXPECT_NE(labels.find(row.at("position").get<std::string>() + label), std::string::npos) << row;
        proved += row.at("proof_valid") == true ? 1 : 0;
    }
    EXPECT_EQ(proved, 29);
}

// In a page of the manual or a write-up, a table that follows <!-- NAME --> is one of that experiment's report.
TEST(ShippedExperiments, GiveTheManualAndTheWriteUpsTheirTables) {
    std::vector<fs::path> pages;
    for (const fs::path& folder : {fs::path(SOURCE_FOLDER "/docs"), shipped_folder}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (entry.path().extension() == ".md") pages.push_back(entry);
        }
    }
    const std::regex mark(R"(<!-- ([\w-]+) -->\n)");
    std::size_t tables = 0;
    for (const fs::path& page : pages) {
        const std::string text = text_in(page) + "\n";
        for (std::sregex_iterator found(text.begin(), text.end(), mark); found != std::sregex_iterator(); ++found) {
            const std::size_t start = found->position() + found->length();
            const std::string table = text.substr(start, text.find("|\n\n", start) + 3 - start);
            EXPECT_NE(record_file(found->str(1), "report.md").find(table), std::string::npos)
                << page << " has a table that the report has not:\n"
                << table;
            ++tables;
        }
    }
    EXPECT_GE(tables, 10);
}

}  // namespace
}  // namespace zermelo::test
