// The example plugins against what is known of their games.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "check/check_game.hpp"
#include "support/catalogue.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;
using solvers::Solver;

TEST(NimExample, TheMoverWinsUnlessTheHeapsXorToZero) {
    for (int heaps = 0; heaps < 6 * 6 * 6; ++heaps) {
        const std::array sizes{heaps % 6, heaps / 6 % 6, heaps / 36};
        const std::string spec = fmt::format("nim:heaps={}", fmt::join(sizes, "-"));
        EXPECT_THAT(value_of(spec, {.solver = fast_solvers[heaps % 5 % 3]}, Goal::value),
                    testing::StartsWith((sizes[0] ^ sizes[1] ^ sizes[2]) != 0 ? "X" : "O"))
            << spec;
    }
    EXPECT_EQ(value_of("nim:heaps=200-3", {}, Goal::distance), "X 7");
}

TEST(NimExample, RefusesHeapsThatItCannotRead) {
    for (const std::string heaps : {"", "3-", "-3", "3--4", "256", "a", "1-1-1-1-1-1-1-1-1-1-1-1-1-1-1-1"}) {
        EXPECT_THAT(error_of([&] { make_game("nim:heaps=" + heaps); }), testing::HasSubstr("1 to 15 heaps")) << heaps;
    }
}

// The outcome class of each board, by rows and then by columns, as in Breuker, Uiterwijk and van den Herik 2000:
// Vertical wins, Horizontal wins, or the 1st or 2nd to move does.
TEST(DomineeringExample, HasThePublishedOutcomesSlow) {
    const std::vector<std::string> classes{"2HHHHHHH", "V11HV11H", "V11HHHHH", "VVV1V1VH", "VHVH2HHH", "V1V1V1V"};
    for (std::size_t h = 1; h <= classes.size(); ++h) {
        for (std::size_t w = 1; w <= classes[h - 1].size(); ++w) {
            const std::unique_ptr<Game> game = make_game(fmt::format("domineering:w={},h={}", w, h));
            const auto search = make_search(*game, {.solver = w * h <= 30 ? fast_solvers[w % 3] : Solver::alphabeta});
            const auto wins_going_first = [&](Player first) {
                return solve(*search, game->start(first), Goal::win).proved.outcome() == win_for(first);
            };
            EXPECT_EQ("2HV1"[2 * wins_going_first(Player::x) + wins_going_first(Player::o)], classes[h - 1][w - 1])
                << game->spec();
        }
    }
}

// The boxes that the side to move gains over the other, on `width` by `height` boxes, worked out with no code of the
// example's.
int best_margin(int width, int height) {
    const int flat = width * (height + 1);
    const int edges = flat + (width + 1) * height;
    const auto closed = [&](unsigned drawn) {
        int boxes = 0;
        for (int box = 0; box < width * height; ++box) {
            const unsigned sides = (1U | 1U << width) << box | 3U << (flat + box + box / width);
            boxes += (drawn & sides) == sides ? 1 : 0;
        }
        return boxes;
    };
    std::vector<int> margins(1U << edges);
    for (unsigned drawn = (1U << edges) - 1; drawn-- > 0;) {
        margins[drawn] = -edges;
        for (unsigned edge = 1; edge < 1U << edges; edge *= 2) {
            if ((drawn & edge) != 0) continue;
            const int gain = closed(drawn | edge) - closed(drawn);
            margins[drawn] = std::max(margins[drawn], gain > 0 ? gain + margins[drawn | edge] : -margins[drawn | edge]);
        }
    }
    return margins[0];
}

TEST(DotsAndBoxesExample, AgreesWithAPlainCountOfBoxesSlow) {
    for (const auto& [w, h] : {std::pair{1, 1}, {2, 1}, {1, 3}, {4, 1}, {2, 2}, {3, 2}}) {
        const int margin = best_margin(w, h);
        for (const Solver solver : {Solver::alphabeta, Solver::dfpn}) {
            EXPECT_EQ(value_of(fmt::format("dots-and-boxes:w={},h={}", w, h), {.solver = solver}, Goal::value),
                      margin == 0 ? "draw -" : (margin > 0 ? "X -" : "O -"));
        }
    }
}

TEST(DotsAndBoxesExample, ClosingABoxEarnsAnotherTurn) {
    const std::unique_ptr<Game> game = make_game("dots-and-boxes");
    EXPECT_EQ(game->write_position(after(*game, "a1-b1 a2-b2 a2-a1 b2-b1")), "O:0-1:a2-b2+a2-a1+b2-b1+a1-b1");
}

TEST(WildExample, HasTheKnownValuesSlow) {
    for (const Solver solver : fast_solvers) {
        const auto value = [&](const std::string& spec) { return value_of(spec, {.solver = solver}, Goal::distance); };
        EXPECT_EQ(value("wild"), "X 7");
        EXPECT_EQ(value("wild:rule=misere"), "draw -");
        EXPECT_EQ(value("wild:board=torus"), "X 5");
        EXPECT_EQ(value("wild:board=torus3,rule=misere"), "X 8");
        EXPECT_EQ(value("wild:marks=x,rule=misere"), "X 6");
        EXPECT_EQ(value("wild:board=torus,marks=x,rule=misere"), "O 5");
    }
}

TEST(WildExample, TakesAnyTopologyAsItsBoard) {
    EXPECT_EQ(make_game("wild:board=klein4,k=3")->spec(), "wild:board=klein,w=4,h=4,k=3,marks=either,rule=normal");
    EXPECT_EQ(make_game("wild:board=cube,n=3,d=3")->drawing().board_facts().lines.size(), 49);
    EXPECT_EQ(make_game("wild:board=hexagonal2")->drawing().board_facts().cells, 7);
    // Any two points of the Fano plane lie on a line, so whoever places the third X wins.
    EXPECT_EQ(value_of("wild:marks=x,board=" RULE_FILES "/fano.toml", {}, Goal::distance), "X 3");
    EXPECT_THAT(error_of([] { make_game("wild9"); }), testing::HasSubstr("at most 64 cells"));
}

TEST(HexagonalExample, GetsItsLinesAndSymmetries) {
    const std::unique_ptr<Game> game = make_game("hexagonal:n=3,k=4");
    EXPECT_EQ(game->drawing().board_facts().cells, 19);
    EXPECT_EQ(game->drawing().board_facts().lines.size(), 3 * (1 + 2 + 1));
    const std::unique_ptr<Game> large = make_game("hexagonal:n=5,k=4");
    EXPECT_EQ(large->knowledge().symmetry(large->start(std::nullopt))->order(), "12");
}

TEST(Examples, PassCheckGame) {
    for (const char* spec : {"nim:heaps=2-3-4", "domineering:w=4,h=3", "dots-and-boxes:w=2,h=1", "wild:w=3,h=2,k=2"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        solvers::Budget budget;
        const solvers::GameCheck check = solvers::check_game(*game, game->start(std::nullopt), 10'000, budget);
        EXPECT_TRUE(check.is_complete) << spec;
        for (const solvers::Fault& fault : check.faults) ADD_FAILURE() << spec << ": " << fault.message;
    }
}

}  // namespace
}  // namespace zermelo::test
