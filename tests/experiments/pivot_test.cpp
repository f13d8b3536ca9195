// Pivots that a paper can print: with names of its own, with extremes, and with nested headers.

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

// Tic wins from 4×4 on, El from 3×3, and Fatty never.
constexpr const char* small_animals = R"(
    [[run]]
    command = "solve"
    goal = "distance"
    proof = true
    parameters = { shape = ["tic", "el", "fatty"], rule = ["normal", "maker-breaker"] }
    game = ["plane3", "plane4", "plane5"]
    [[pivot]]
    rows = "shape"
)";

TEST(Pivots, ShowTheLeastOrTheGreatestValueForWhichSomethingHolds) {
    const ScratchExperiment study(std::string(small_animals) + R"(
        columns = "rule"
        least = "w"
        such_that.result = "X"
        value = ["w", "plies"]
        where.rule = "normal"
        [[pivot]]
        rows = "shape"
        columns = "rule"
        greatest = "w"
        such_that.result = ["draw", "O"])");
    study.results();
    EXPECT_THAT(
        study.output("report.md"),
        testing::AllOf(testing::HasSubstr("| shape | rule = normal: least w | rule = normal: distance (plies) |"),
                       testing::HasSubstr("| tic | 4† | 5 |\n| el | 3† | 5 |\n| fatty | none† |  |\n"),
                       testing::HasSubstr("| el | none† | none† |\n| fatty | 5† | 5† |\n")));
}

TEST(Pivots, NeverPassAnOpenRunOffAsSettled) {
    const ScratchExperiment study(std::string(small_animals) + R"(
        columns = "family"
        least = "w"
        such_that.result = "X"
        where.rule = "normal")");
    study.results();
    const auto stop = [&](std::size_t row, const std::string& possible) {
        study.forge(row, R"({"result": null, "stopped": "nodes", "possible": )" + possible + "}");
    };
    stop(0, R"(["X", "draw"])");
    stop(12, R"(["draw", "O"])");
    study.results();
    EXPECT_THAT(study.output("report.md"), testing::HasSubstr("| tic | ≤ 4 |\n| el | 3† |\n| fatty | none |\n"));
    EXPECT_THAT(study.output("table.tex"), testing::HasSubstr("tic & $\\le$ 4"));
    stop(13, R"(["X", "draw", "O"])");
    study.results();
    EXPECT_THAT(study.output("report.md"), testing::HasSubstr("| fatty | unknown |\n"));
}

// X wins 4×3 in 7 plies. The index is past the end of the list, so that run has no row.
TEST(Pivots, CountWhatWasNotFoundOrNotSoughtAsOpen) {
    const ScratchExperiment study(R"(
        run = [{command="solve", game="plane:w=4,h=3", cases=[{label="a", goal="distance"}, {label="b"}]},
               {command="solve", game="plane5:k=3", label="a", goal="distance", node_limit=1},
               {command="lines", game=["plane2", "plane3"], label="c", policy="all", index=30}]
        pivot = [{rows="label", columns="command", least="plies", such_that.result="X", where.label="a"},
                 {rows="label", columns="command", least="w", such_that.plies=7, where.label="b"},
                 {rows="label", columns="command", least="w", where.label="c", such_that.index=30}])");
    EXPECT_EQ(study.call("run").exit_code, 2);
    EXPECT_THAT(study.output("report.md"),
                testing::AllOf(testing::HasSubstr("| a | ≤ 7 |"), testing::HasSubstr("| b | unknown |"),
                               testing::HasSubstr("| c | ≤ 3 |")));
}

TEST(Pivots, TakeMovesForTheOptionOfAnAnalysis) {
    const ScratchExperiment study(R"(run = [{command="analyze", game="plane3", moves=["b2", "a1 b1"]}]
                                     pivot = [{rows="moves", columns="command"}])");
    study.results();
    EXPECT_THAT(study.output("report.md"), testing::HasSubstr("| b2 | draw |\n| a1 b1 | X |\n"));
    EXPECT_THAT(study.output("results.csv"), testing::HasSubstr(",a1 b1,"));
}

// X wins the 3×3 torus in 7 plies.
TEST(Pivots, NeedNoColumnsAndShowANoWithinALimit) {
    const ScratchExperiment study(R"(run = [{command="solve", game="torus3", within=[5, 7, 9]}]
        pivot = [{rows="within"}, {rows="family", least="within", such_that.wins=true, value="result"}])");
    study.results();
    EXPECT_THAT(
        study.output("report.md"),
        testing::AllOf(testing::HasSubstr("| 5 | no win within 5 |\n| 7 | X |\n"),
                       testing::HasSubstr("| family | least within | result |\n|---|--:|---|\n| torus | 7 | X |\n")));
}

TEST(Pivots, RenameFieldsAndValuesAndSpanTheirColumns) {
    const ScratchExperiment study(std::string(small_animals) + R"(
        columns = ["rule", "w"]
        where.w = [3, 4]
        rename = { shape = "Animal", w = "n", result = "50% & more" }
        rename_values.rule = { normal = "Strong", maker-breaker = "Weak" }
        rename_values.shape.tic = "Tic"
        rename_values.result.X = "first")");
    study.results();
    EXPECT_THAT(study.output("report.md"),
                testing::AllOf(testing::HasSubstr("| Animal | Strong, n = 3: 50% &amp; more | Strong, n = 4: "),
                               testing::HasSubstr("| Tic | draw† | first† | O† | first† |\n")));
    EXPECT_THAT(study.output("table.tex"), testing::HasSubstr(R"( & \multicolumn{4}{c}{50\% \& more} \\[-2ex]
 & \multicolumn{4}{c}{\hrulefill} \\
 & \multicolumn{2}{c}{Strong} & \multicolumn{2}{c}{Weak} \\[-2ex]
 & \multicolumn{2}{c}{\hrulefill} & \multicolumn{2}{c}{\hrulefill} \\
Animal & n = 3 & n = 4 & n = 3 & n = 4 \\
)"));
}

TEST(Pivots, RenameTheSpreadOfRepeatsToo) {
    const ScratchExperiment study(R"(run = [{command="solve", game="plane3", repeats=2}]
        pivot = [{rows="family", value="seconds", rename={seconds="t", seconds_max="worst"}}])");
    study.results();
    study.forge(0, R"({"seconds_min": 1, "seconds_max": 2})");
    study.results();
    EXPECT_THAT(study.output("report.md"), testing::HasSubstr("| family | median t | least t | worst |"));
}

TEST(Pivots, RefuseWhatTheyCannotShow) {
    for (const auto& [keys, cause] : std::map<std::string, std::string>{
             {"least = 'rule'", "is no number"},
             {"least = 'w'\ngreatest = 'w'", "only one of"},
             {"least = 'w'\nmean = true", "only one of"},
             {"least = 'w'\nsuch_that.result = 'x'", "The values are: O, X, draw."},
             {"least = 'w'\nsuch_that.wins = 'yes'", "The values are: false, true."},
             {"least = 'w'\nsuch_that.solver = 'dfnp'", "only if every run sets it"},
             {"least = 'w'\nsuch_that = { w = 4, h = 3 }", "no run meets such_that"},
             {"least = 'w'\nsuch_that.rule = 'misere'", "no run can have rule"},
             {"such_that.result = 'X'", "least = \"w\""},
             {"least = 'w'\nsuch_that.reslt = 'X'", "Did you mean \"result\""},
             {"rename.width = 'n'", "unknown field"},
             {"rename_values.rule.nromal = 'Strong'", "The values are: maker-breaker, normal."},
             {"rename.w = 3", "text in quotes"},
             {"rename_values.rule = 'Strong'", "a table is needed"}}) {
        const ScratchExperiment study(std::string(small_animals) + "columns = 'family'\n" + keys);
        expect_refused(study.command("run"), cause);
    }
}

TEST(Pivots, RefuseAMistypedSettingThatIsAlsoReported) {
    for (const std::string keys : {"rename_values.solver.dfnp = 'df-pn'", "least = 'w', such_that.solver = 'dfnp'"}) {
        const ScratchExperiment study(R"(run = [{command="solve", game="plane3", solver=["DFPN", "pns"]}]
                                         pivot = [{rows="solver", )" +
                                      keys + "}]");
        expect_refused(study.command("run"), "The values are: dfpn, pns.");
    }
}

}  // namespace
}  // namespace zermelo::test
