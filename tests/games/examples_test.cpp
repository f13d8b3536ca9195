// The example plugins against what is known of their games.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "check/check_game.hpp"
#include "graph/perft.hpp"
#include "graph/playout.hpp"
#include "support/catalogue.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/symmetry.hpp"
#include "zermelo/grid.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;
using solvers::Solver;

std::optional<int> score_of(const std::string& spec, const solvers::SearchOptions& options,
                            const std::string& moves = "") {
    const std::unique_ptr<Game> game = make_game(spec);
    return solve(*make_search(*game, options), after(*game, moves), Goal::score).proved.exact_score();
}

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
            EXPECT_EQ(score_of(fmt::format("dots-and-boxes:w={},h={}", w, h), {.solver = solver}), margin);
        }
    }
}

TEST(DotsAndBoxesExample, ClosingABoxEarnsAnotherTurn) {
    const std::unique_ptr<Game> game = make_game("dots-and-boxes");
    EXPECT_EQ(game->write_position(after(*game, "a1-b1 a2-b2 a2-a1 b2-b1")), "O:0-1:a2-b2+a2-a1+b2-b1+a1-b1");
}

// The winning first moves, which are well known for these sizes.
TEST(HexExample, HasThePublishedOpeningsSlow) {
    for (const auto& [spec, winning] :
         {std::pair{"hex3", "c1 a2 b2 c2 a3"},
          {"hex4", "d1 c2 b3 a4"},
          {"hex5", "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"},
          {"hex6", "f1 b2 c2 d2 e2 f2 a3 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 a5 b5 c5 d5 e5 a6"}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const auto search = make_search(*game, {.solver = Solver::pns});
        const Position start = game->start(std::nullopt);
        std::vector<Move> moves;
        game->moves(start, moves);
        solvers::Budget budget;
        std::erase_if(moves, [&](Move move) {
            return search->ask(game->play(start, move), {Player::x}, budget).verdict != Verdict::yes;
        });
        EXPECT_EQ(detail::write_moves(*game, moves), winning);
    }
}

// Saffidine, Jouandeau and Cazenave 2011.
TEST(BreakthroughExample, IsWonByTheSecondPlayerOnFiveRowsSlow) {
    for (const char* spec : {"breakthrough:w=3,h=5", "breakthrough:w=4,h=5", "breakthrough:w=5,h=5"})
        EXPECT_EQ(value_of(spec, {.solver = Solver::dfpn}, Goal::value), "O -") << spec;
}

TEST(OthelloExample, GivesOEightDiscsOnFourByFour) {
    for (const Solver solver : {Solver::minimax, Solver::alphabeta, Solver::pns, Solver::dfpn, Solver::retrograde})
        EXPECT_EQ(score_of("othello4", {.solver = solver}), -8) << name(solver);
}

// Ten moves into the perfect game of Feinstein 1993.
TEST(OthelloExample, GivesOFourDiscsOnSixBySixSlow) {
    EXPECT_EQ(score_of("othello6", {.solver = Solver::alphabeta}, "c2 b4 c5 d2 e4 e3 d1 c1 b1 d5"), -4);
}

TEST(OthelloExample, HasThePublishedCountsOfOpenings) {
    const std::unique_ptr<Game> game = make_game("othello8");
    solvers::Budget budget;
    solvers::Traversal traversal(*game, game->start(std::nullopt), budget);
    EXPECT_EQ(solvers::perft(traversal, 6, std::size_t{16} << 20), 8200);
}

// The hooks of these are deep, and small boards do not reach them all. Positions come from random games.
TEST(Examples, HaveHooksThatChangeNoValueOnLargeBoardsSlow) {
    std::mt19937 random(1);
    for (const auto& [spec, plies_left] : {std::pair{"hex5", 9},
                                           {"hex7", 4},
                                           {"domineering8", 10},
                                           {"domineering:w=7,h=5", 9},
                                           {"othello6", 12},
                                           {"othello8", 11},
                                           {"breakthrough:w=3,h=6", 8}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const Goal goal = game->declarations().most_score > 0 ? Goal::score : Goal::value;
        const auto plain = make_search(*game, {.solver = Solver::dfpn, .game_switches = 0});
        const auto knowing = make_search(*game, {.solver = Solver::alphabeta});
        int compared = 0;
        for (int played = 0; played < 40; ++played) {
            std::vector<Position> line;
            solvers::play_randomly(*game, game->start(std::nullopt), 100, random,
                                   [&](const Position& now, const auto&... /*more*/) { line.push_back(now); });
            const Position position = line[std::max<std::ptrdiff_t>(std::ssize(line) - plies_left, 0)];
            solvers::Budget budget({.nodes = 50'000});
            const solvers::Result expected = solvers::evaluate(*plain, position, goal, budget);
            if (expected.stopped != solvers::Stop::none) continue;
            const solvers::Proved found = solve(*knowing, position, goal).proved;
            EXPECT_EQ(std::pair(found.possible, found.exact_score()),
                      std::pair(expected.proved.possible, expected.proved.exact_score()))
                << game->write_position(position);
            ++compared;
        }
        EXPECT_GE(compared, 10) << spec;
    }
}

TEST(Examples, RefuseAPositionThatIsNotClear) {
    for (const auto& [spec, text, cause] : {std::tuple{"othello4", "..../.OX./.XO./....", "who is to move"},
                                            {"othello4", "X:...../OX./.XO./....", "4 cells"},
                                            {"othello4", "X:..../.O../.XO./....", "centre"},
                                            {"othello4", "X:XO../.XX./.XX./X...", "no error"},
                                            {"othello4", "X:OX../.XX./.XX./....", "X has no move"},
                                            {"hex2", "O:../..", "X is to move"},
                                            {"domineering:w=2,h=4", "X:..../####", "a row must have 2"},
                                            {"hex2", "XX/..", "as many stones"},
                                            {"hex2", " x .\r\n. .", "no error"},
                                            {"hex2", "X?/..", "no mark"},
                                            {"breakthrough:w=2,h=4", "X:X./O./../..", "after X has won"}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        EXPECT_THAT(error_of([&, given = text] { game->read_position(given, std::nullopt); }),
                    testing::HasSubstr(cause))
            << text;
    }
}

TEST(CellGrid, KeepsSmallLettersThatAreMarks) {
    EXPECT_EQ((CellGrid{2, 2}.read("X:xX/oO", {}, ".xoXO").marks), "xXoO");
    EXPECT_EQ((CellGrid{2, 2}.read("o:xXoO", {}).marks), "XXOO");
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
    for (const char* spec : {"nim:heaps=2-3-4", "domineering:w=4,h=3", "dots-and-boxes:w=2,h=1", "wild:w=3,h=2,k=2",
                             "hex3", "breakthrough:w=2,h=4"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        solvers::Budget budget;
        const solvers::GameCheck check = solvers::check_game(*game, game->start(std::nullopt), 10'000, budget);
        EXPECT_TRUE(check.is_complete) << spec;
        for (const solvers::Fault& fault : check.faults) ADD_FAILURE() << spec << ": " << fault.message;
    }
}

}  // namespace
}  // namespace zermelo::test
