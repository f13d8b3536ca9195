// The atlas's record, against theory. A board that is unknown still has outcomes that are ruled out.

#include <map>
#include <set>

#include "support/catalogue.hpp"
#include "support/experiments.hpp"
#include "symmetry/automorphisms.hpp"
#include "zermelo/detail/drawing.hpp"

namespace zermelo::test {
namespace {

using Outcomes = std::set<std::string>;

struct AtlasBoard {
    std::string spec;
    std::string surface;
    int w = 0;
    int h = 0;
    int k = 0;
    std::map<std::string, Outcomes> possible = {};  // by rule
    std::map<std::string, std::uint64_t> nodes = {};

    bool is(const std::string& rule, const std::string& outcome) const {
        return possible.at(rule) == Outcomes{outcome};
    }
    bool may_be(const std::string& rule, const std::string& outcome) const {
        return possible.at(rule).contains(outcome);
    }

    std::vector<Line> lines() const {
        std::vector<Line> all;
        for (const std::vector<std::string>& labels : make_game(spec)->drawing().board_facts().lines) {
            Line& line = all.emplace_back();
            for (const std::string& label : labels) line.push_back(std::stoi(label));
            std::ranges::sort(line);
        }
        std::ranges::sort(all);
        return all;
    }
};

std::vector<AtlasBoard> atlas_boards() {
    std::map<std::string, AtlasBoard> by_spec;
    for (const nlohmann::json& row : objects_in(text_in(SOURCE_FOLDER "/experiments/results/atlas/results.jsonl"))) {
        const std::string game = row.at("game");
        const std::string spec = game.substr(0, game.find(",rule="));
        AtlasBoard& board =
            by_spec.emplace(spec, AtlasBoard{spec, row.at("family"), row.at("w"), row.at("h"), row.at("k")})
                .first->second;
        board.possible[row.at("rule")] = row.at("possible").get<Outcomes>();
        board.nodes[row.at("rule")] = row.at("nodes");
    }
    std::vector<AtlasBoard> boards;
    boards.reserve(by_spec.size());
    for (const auto& named : by_spec) boards.push_back(named.second);
    return boards;
}

// Side by side, each with one more cell that is tied to all its others. They are isomorphic if a symmetry of the whole
// swaps those two cells.
bool are_isomorphic(const std::vector<Line>& one, const std::vector<Line>& other, int cells) {
    games::Hypergraph both{.cells = 2 * cells + 2, .lines = one, .below = {}};
    for (Line line : other) {
        for (Cell& cell : line) cell += cells;
        both.lines.push_back(line);
    }
    for (Cell cell = 0; cell < 2 * cells; ++cell) both.lines.push_back({cell, 2 * cells + cell / cells});
    std::ranges::sort(both.lines);
    both.below.assign(both.cells, games::Hypergraph::ground);
    games::Colours colours(both.cells - 2, 0);
    colours.resize(both.cells, 1);
    const std::vector<Cell> orbits = games::automorphisms(both, colours).orbits;
    return orbits[both.cells - 2] == orbits[both.cells - 1];
}

// One board of each class of isomorphic ones.
struct BoardClass {
    const AtlasBoard* first;
    std::vector<Line> lines;
    std::map<std::string, Outcomes> possible;  // what no member has ruled out
};

TEST(Atlas, HasEverySurfaceRuleSizeAndLength) {
    const std::vector<AtlasBoard> boards = atlas_boards();
    EXPECT_EQ(boards.size(), 6 * 5 * 5 * 3);
    for (const AtlasBoard& board : boards) {
        EXPECT_THAT((std::vector{board.w, board.h}), testing::Each(testing::AllOf(testing::Ge(3), testing::Le(7))));
        EXPECT_THAT(board.k, testing::AnyOf(3, 4, 5));
        EXPECT_EQ(board.possible.size(), 3) << board.spec;
    }
}

// X could steal a winning strategy of O's, since a stone more never hurts.
TEST(Atlas, ONeverWinsUnderTheNormalRule) {
    for (const AtlasBoard& board : atlas_boards()) EXPECT_FALSE(board.is("normal", "O")) << board.spec;
}

// O draws by Breaker's strategy. So too, where X wins the normal game, Maker wins.
TEST(Atlas, WhereBreakerWinsTheNormalGameIsADraw) {
    int draws = 0;
    for (const AtlasBoard& board : atlas_boards()) {
        EXPECT_FALSE(board.may_be("maker-breaker", "draw")) << board.spec;
        if (!board.is("maker-breaker", "O")) continue;
        EXPECT_TRUE(board.may_be("normal", "draw")) << board.spec;
        draws += board.is("normal", "draw") ? 1 : 0;
    }
    EXPECT_GT(draws, 50);
}

// More lines, or shorter ones, only help Maker.
TEST(Atlas, MakerKeepsAWinWhenEdgesAreGluedOrLinesShortened) {
    const std::set<std::pair<std::string, std::string>> gluings{
        {"plane", "cylinder"},   {"plane", "torus"},    {"plane", "mobius"}, {"plane", "klein"},
        {"plane", "projective"}, {"cylinder", "torus"}, {"mobius", "klein"}, {"mobius", "projective"}};
    const std::vector<AtlasBoard> boards = atlas_boards();
    int compared = 0;
    for (const AtlasBoard& won : boards) {
        if (!won.is("maker-breaker", "X")) continue;
        for (const AtlasBoard& other : boards) {
            const bool fits =
                won.surface == "plane" ? other.w >= won.w && other.h >= won.h : other.w == won.w && other.h == won.h;
            const bool is_glued = other.surface == won.surface || gluings.contains({won.surface, other.surface});
            if (!fits || !is_glued || other.k > won.k) continue;
            EXPECT_TRUE(other.may_be("maker-breaker", "X")) << won.spec << " and " << other.spec;
            ++compared;
        }
    }
    EXPECT_GT(compared, 1000);
}

TEST(Atlas, IsomorphicBoardsAgreeSlow) {
    const std::vector<AtlasBoard> boards = atlas_boards();
    std::vector<BoardClass> classes;
    std::map<std::string, std::string> first_of;
    for (const AtlasBoard& board : boards) {
        const std::vector<Line> lines = board.lines();
        const int cells = board.w * board.h;
        auto same = std::ranges::find_if(classes, [&](const BoardClass& known) {
            return known.first->w * known.first->h == cells && known.lines.size() == lines.size() &&
                   are_isomorphic(known.lines, lines, cells);
        });
        if (same == classes.end()) same = classes.insert(same, {&board, lines, board.possible});
        first_of[board.spec] = same->first->spec;
        for (auto& ruled : same->possible) {
            std::erase_if(ruled.second,
                          [&](const std::string& outcome) { return !board.may_be(ruled.first, outcome); });
            EXPECT_FALSE(ruled.second.empty()) << ruled.first << ": " << board.spec << " and " << same->first->spec;
        }
    }
    EXPECT_EQ(first_of["plane:w=7,h=4,k=4"], first_of["plane:w=4,h=7,k=4"]);
    EXPECT_EQ(first_of["torus:w=3,h=3,k=3"], first_of["cylinder:w=3,h=3,k=3"]);
    EXPECT_NE(first_of["torus:w=5,h=5,k=4"], first_of["klein:w=5,h=5,k=4"]);
}

TEST(Atlas, EveryResultHasACheckedProof) {
    int results = 0;
    for (const nlohmann::json& row : objects_in(text_in(SOURCE_FOLDER "/experiments/results/atlas/results.jsonl"))) {
        if (row.at("result").is_null()) continue;
        EXPECT_EQ(row.at("proof_valid"), true) << row.at("game");
        ++results;
    }
    EXPECT_GT(results, 1000);
}

// The record was made by the other two.
TEST(Atlas, PnsFindsTheSameOnTheEasyBoardsSlow) {
    int compared = 0;
    for (const AtlasBoard& board : atlas_boards()) {
        for (const auto& [rule, nodes] : board.nodes) {
            if (nodes > 2000) continue;
            const std::string spec = board.spec + ",rule=" + rule;
            const std::string found = value_of(spec, {.solver = solvers::Solver::pns}, solvers::Goal::value);
            EXPECT_TRUE(board.is(rule, found.substr(0, found.find(' ')))) << spec << ": " << found;
            ++compared;
        }
    }
    EXPECT_GT(compared, 500);
}

}  // namespace
}  // namespace zermelo::test
