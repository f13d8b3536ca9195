#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "support/scratch_folder.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;
using testing::HasSubstr;

class RuleFile : public testing::Test {
protected:
    std::unique_ptr<Game> game_of(const std::string& text, const std::string& settings = "") {
        return make_game(folder.write("my game.toml", text) + settings);
    }

    void expect_error(const std::string& text, const std::string& place, const std::string& cause) {
        EXPECT_THAT(error_of([&] { game_of(text); }),
                    testing::AllOf(HasSubstr(folder.path() + "/my game.toml" + place), HasSubstr(cause)));
    }

    static std::string random_text(std::mt19937& random, int cells) {
        std::vector<int> order(cells);
        std::iota(order.begin(), order.end(), 0);
        std::vector<std::vector<int>> lines(random() % (2 * cells));
        for (std::vector<int>& line : lines) {
            std::ranges::shuffle(order, random);
            const int length = random() % 16 == 0 ? 1 : 2 + static_cast<int>(random() % 4);
            line.assign(order.begin(), order.begin() + std::min(cells, length));
        }
        return fmt::format("cells = {}\nlines = {}\n", cells, lines);
    }

    // On the empty board and along a random game, with either side to start.
    static void expect_solvers_agree(const Game& game, std::mt19937& random) {
        Oracle oracle(game);
        std::vector<Position> positions = random_game(game, random);
        positions.push_back(game.start(Player::o));
        for (const solvers::Solver solver : all_solvers) {
            const auto search = make_search(game, {.solver = solver});
            for (const Position& position : positions) {
                const solvers::Result result = solve(*search, position, Goal::distance);
                ASSERT_TRUE(result.proved.outcome().has_value());
                oracle.expect_true(position, Goal::distance, result);
            }
        }
    }

    void expect_random_files_agree(int files, int most_cells) {
        std::mt19937 random(most_cells);
        for (int i = 0; i < files && !HasFailure(); ++i) {
            const std::string text = random_text(random, 1 + i % most_cells);
            for (const std::string rule : {"normal", "misere", "maker-breaker"}) {
                SCOPED_TRACE(text + rule);
                expect_solvers_agree(*game_of(text, ":rule=" + rule), random);
            }
        }
    }

    ScratchFolder folder;
};

TEST_F(RuleFile, TheFanoPlaneHas168SymmetriesAndIsWonByX) {
    const std::unique_ptr<Game> game = make_game(RULE_FILES "/fano.toml");
    EXPECT_EQ(game->knowledge().symmetry(game->start(std::nullopt))->order(), "168");
    for (const solvers::Solver solver : all_solvers) {
        EXPECT_EQ(value_of(game->spec(), {.solver = solver}, Goal::value), "X -");
    }
}

// Mead, Rosa and Huang 1974.
TEST_F(RuleFile, TheSecondPlayerWinsSimSlow) {
    const std::unique_ptr<Game> game = make_game(RULE_FILES "/sim.toml");
    EXPECT_EQ(game->knowledge().symmetry(game->start(std::nullopt))->order(), "720");
    for (const solvers::Solver solver : fast_solvers) {
        EXPECT_EQ(value_of(game->spec(), {.solver = solver}, Goal::value), "O -");
    }
}

TEST_F(RuleFile, RandomOnesAgreeWithMinimaxUnderEveryRule) { expect_random_files_agree(24, 6); }

TEST_F(RuleFile, ManyRandomOnesAgreeWithMinimaxUnderEveryRuleSlow) { expect_random_files_agree(270, 9); }

TEST_F(RuleFile, ARepeatedLineCountsOnceAndACellMayLieInNone) {
    const BoardFacts facts = game_of("cells = 5\nlines = [[0, 1], [1, 0], [1, 2, 3]]")->drawing().board_facts();
    EXPECT_EQ(facts.cells, 5);
    EXPECT_EQ(facts.lines.size(), 2);
}

TEST_F(RuleFile, InAMoveANameComesBeforeANumber) {
    const auto game = game_of("cells = 3\ncell_names = ['2', 'mid', '0']\nlines = [['2', 'mid', 2]]");
    EXPECT_EQ(game->write_position(after(*game, "2 1")), "XO.");
    EXPECT_EQ(game->write_position(after(*game, "0 mid")), ".OX");
    EXPECT_EQ(detail::write_moves(*game, std::vector<Move>{0, 1, 2}), "2 mid 0");
}

TEST_F(RuleFile, ReadsTheSameAsWindowsSavesIt) {
    const auto game = game_of(
        "\xEF\xBB\xBF"
        "cells = 2\r\nrule = \"Misère\"\r\nlines = [[0]]\r\n");
    EXPECT_EQ(game->outcome(after(*game, "0")), Outcome::o_wins);
}

TEST_F(RuleFile, TheSpecOverridesTheRuleAndReadsBack) {
    const auto game = game_of("cells = 2\nrule = 'misere'\nlines = [[0]]", ":rule=normal");
    const auto again = make_game(game->spec());
    EXPECT_EQ(again->outcome(after(*again, "0")), Outcome::x_wins);
    EXPECT_THAT(error_of([&] { game_of("cells = 2\nlines = []", ":gravity=true"); }), HasSubstr("no columns"));
}

TEST_F(RuleFile, AnErrorNamesTheFileTheLineAndTheKey) {
    expect_error("cells = 3\nlines = [\n[0, 1],\n[0, 3],\n]", ", line 4, key \"lines\"", "no cell 3");
    expect_error("cells = 3\nlines = [[0, -1]]", ", line 2, key \"lines\"", "no cell -1");
    expect_error("cells = 3\nlines = [[0, 0]]", ", line 2, key \"lines\"", "twice");
    expect_error("cells = 3\nlines = [[]]", ", line 2, key \"lines\"", "no cells");
    expect_error("cells = 3\nlines = [0, 1]", ", line 2, key \"lines\"", "a list is needed");
    expect_error("cells = 3\nlines = [['a']]", ", line 2, key \"lines\"", "no cell is named \"a\"");
    expect_error("cells = 3\nlines = [[0, 1]\n[1, 2]]", ", line 3, key \"lines\"", "not TOML");
    expect_error("\ncells = 2.5\nlines = []", ", line 2, key \"cells\"", "whole number");
    expect_error("cells = 1\nlines = []\nrule = 'misery'", ", line 3, key \"rule\"", "Did you mean \"misere\"?");
    expect_error("cells = 2\ncell_names = ['a']\nlines = []", ", line 2, key \"cell_names\"", "1 names for 2");
    expect_error("cells = 2\ncell_names = ['a', 'a']\nlines = []", ", line 2, key \"cell_names\"", "two cells");
    expect_error("cells = 2\nline = []", ", line 2", "unknown key \"line\". Did you mean \"lines\"?");
    expect_error("cells = 2", ": key \"lines\" is missing", "Add a line");
}

TEST_F(RuleFile, IsRefusedPastItsLimits) {
    EXPECT_EQ(game_of("cells = 384\nlines = [[0, 383]]")->drawing().board_facts().cells, 384);
    expect_error("cells = 385\nlines = []", ", line 1, key \"cells\"", "the limit is 384");
    std::string dotted;
    for (int i = 0; i < 100'000; ++i) dotted += "a.";
    expect_error("cells = 1\n" + dotted + "a = 1", ", line 2", "too many dots");
    std::string pairs;
    for (int i = 0; i <= 50'000; ++i)
        pairs += fmt::format("[{},{},{}],", i % 100, 100 + i / 100 % 100, 200 + i / 10'000);
    expect_error("cells = 384\nlines = [" + pairs + "]", ", line 2, key \"lines\"", "the limit is 50000");
}

}  // namespace
}  // namespace zermelo::test
