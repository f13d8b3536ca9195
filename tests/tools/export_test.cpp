// `export` as CSV. tests/python/test_tables.py has the arrays.

#include <set>

#include "support/catalogue.hpp"
#include "support/experiments.hpp"
#include "support/value_iteration.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::test {
namespace {

class Export : public testing::Test {
protected:
    std::multiset<std::string> rows_of(const std::string& game, const std::string& options = "") const {
        EXPECT_EQ(run("tabulate --game " + game + " --out " + table).exit_code, 0);
        const Finished finished = run("export " + table + " --out - " + options);
        const std::vector<std::string_view> lines = detail::split(detail::trim(finished.out), "\n");
        EXPECT_EQ(lines.at(0), "position,to_move,result,plies,best_moves");
        return {lines.begin() + 1, lines.end()};
    }

    ScratchFolder folder;
    std::string table = folder.path() + "/table";
};

std::multiset<std::string> true_rows(const Game& game) {
    const ValueIteration truth(game);
    std::multiset<std::string> rows;
    std::vector<Move> best;
    for (const Position& position : truth.positions()) {
        const Value value = truth.value(position);
        const bool is_drawn = value.outcome == Outcome::draw;
        game.moves(position, best);
        std::erase_if(best, [&](Move move) {
            return truth.value(game.play(position, move)) != Value{value.outcome, is_drawn ? 0 : value.plies - 1};
        });
        rows.insert(game.write_position(position) + ',' + std::string(name(game.to_move(position))) + ',' +
                    std::string(name(value.outcome)) + ',' + (is_drawn ? "" : std::to_string(value.plies)) + ',' +
                    detail::write_moves(game, best));
    }
    return rows;
}

TEST_F(Export, HasEachPositionOnceWithItsValueAndItsBestMoves) {
    for (const std::string spec : {"plane3", "morris", "connect4:w=3,h=3,k=3", "vanishing:w=3,h=2,keep=2"}) {
        const std::multiset<std::string> wanted = true_rows(*make_game(spec));
        EXPECT_TRUE(rows_of(spec) == wanted) << spec;
        EXPECT_TRUE(rows_of(spec + " --without ranks") == wanted) << spec;
    }
}

TEST_F(Export, ASampleIsEvenAndRepeatsBySeed) {
    const std::multiset<std::string> all = rows_of("plane3");
    const std::multiset<std::string> sample = rows_of("plane3", "--sample 2000 --seed 7");
    EXPECT_EQ(sample.size(), 2000);
    EXPECT_TRUE(std::ranges::includes(all, sample));
    EXPECT_TRUE(sample == rows_of("plane3", "--sample 2000 --seed 7"));
    EXPECT_FALSE(sample == rows_of("plane3", "--sample 2000 --seed 8"));
    // Of the 5,478 positions, 958 are finished, and they come late.
    EXPECT_NEAR(
        static_cast<double>(std::ranges::count_if(sample, [](const std::string& row) { return row.ends_with(','); })),
        350, 60);
    EXPECT_EQ(rows_of("plane3", "--sample 9999").size(), 5478);
    EXPECT_EQ(rows_of("plane3", "--up-to-symmetry --sample 700").size(), 700);
}

TEST_F(Export, NamesStayText) {
    const std::string rules = folder.write("r.toml", "cells = 2\nlines = [[0]]\ncell_names = ['=SUM(1)', 'a\"b']");
    EXPECT_THAT(rows_of(rules), testing::IsSupersetOf({"..,X,X,1,'=SUM(1)", ".X,O,O,1,'=SUM(1)"}));
}

TEST_F(Export, RefusesWhatItCannotWrite) {
    rows_of("plane3");
    expect_refused("export " + table + " --out " + folder.path() + "/rows.xlsx", ".csv or .npz");
    expect_refused("export " + table, "needs --out");
    expect_refused("export --out x.csv", "needs one table");
    expect_refused("export " + table + " --out - --seed 2", "--seed needs --sample");
    std::filesystem::rename(table, table + ".csv");
    expect_refused("export " + table + ".csv --out " + table + ".csv", "would overwrite the table");
}

}  // namespace
}  // namespace zermelo::test
