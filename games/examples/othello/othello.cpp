// Othello, on 4×4, 6×6 or 8×8. X is Black, and a1 is at the top left. A side without a move is passed over, so the
// other moves twice in a row. The position "X:..../.OX./.XO./...." is the start on 4×4.

#include <zermelo/plugin.hpp>

#include "lookahead.hpp"

namespace othello {

using namespace zermelo;

class Othello {
    // Calls `use` with a Lookahead, which is compiled for each size.
    auto sized(const auto& use) const {
        return grid_.width == 6 ? use(Lookahead<6>()) : grid_.width == 4 ? use(Lookahead<4>()) : use(Lookahead<8>());
    }

public:
    struct State {
        Discs discs;  // as the mover sees them
        Player mover = Player::x;
    };

    static About about() {
        return {"othello",
                "turn the discs that you enclose; the most discs win",
                {Parameter::size("n", "cells along an edge: 4, 6 or 8", 4, 4, 8)}};
    }

    explicit Othello(const Spec& spec) : grid_{spec.integer("n"), spec.integer("n"), true} {
        if (grid_.width % 2 != 0) throw Error("n must be 4, 6 or 8.");
    }

    Declarations declarations() const {
        return {.rules =
                    "Place a disc so that it encloses a row of the opponent's, and turn those over. The score is X's "
                    "discs less O's once neither can move, and empty cells go to nobody.",
                .most_score = cells(),
                .board = grid_.board()};
    }

    // The rules. A move is the bit of its cell.

    State start() const { return {{centre() * 0x0102, centre() * 0x0201}}; }
    Player to_move(const State& state) const { return state.mover; }

    // The centre is always taken, so its bit is free to tell the mover.
    Key<2> key(const State& state) const {
        return {state.discs.own, (state.discs.own | state.discs.other) - centre() * index(state.mover)};
    }

    int score(const State& state) const { return state.mover == Player::x ? state.discs.lead() : -state.discs.lead(); }

    std::optional<Outcome> outcome(const State& state) const {
        if (moves_of(state.discs) != 0) return std::nullopt;
        return score(state) == 0 ? Outcome::draw : score(state) > 0 ? Outcome::x_wins : Outcome::o_wins;
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        for (Cells rest = moves_of(state.discs); rest != 0; rest &= rest - 1) moves.push_back(std::countr_zero(rest));
    }

    State play(const State& state, Move move) const {
        return past_any_pass(
            {sized([&]<class Sized>(Sized) { return Sized::Board::after(state.discs, move); }), opponent(state.mover)});
    }

    // The turns and mirrors of the square.

    SymmetryGroup symmetries() const { return {8}; }
    bool is_opening(const State& state) const { return cells() - empties(state) <= 12; }

    State image(const State& state, int symmetry) const {
        const auto mapped = [&](Cells discs) {
            Cells found = 0;
            for (const int last = grid_.width - 1; discs != 0; discs &= discs - 1) {
                const int bit = std::countr_zero(discs);
                const int x = (symmetry & 1) != 0 ? last - bit % 8 : bit % 8;
                const int y = (symmetry & 2) != 0 ? last - bit / 8 : bit / 8;
                found |= Cells{1} << ((symmetry & 4) != 0 ? 8 * x + y : 8 * y + x);
            }
            return found;
        };
        return {{mapped(state.discs.own), mapped(state.discs.other)}, state.mover};
    }

    // The hooks.

    enum { stability, endgame };
    static constexpr std::array<Technique, 3> techniques{{
        {"stability", "bounds the score by the discs that can never be turned", score_bounds_hook},
        {"endgame", "solves the last few moves without the table", score_bounds_hook},
        {"lookahead", "orders moves by mobility and corners, a few moves ahead", candidates_hook},
    }};

    ScoreBounds score_bounds(const State& state, Question question) const {
        constexpr int last_moves = 10;
        const int margin = state.mover == question.attacker ? question.margin : 1 - question.margin;
        const ScoreBounds movers = sized([&]<class Sized>(Sized) {
            ScoreBounds bounds;
            if (question.uses(stability))
                bounds = {-Sized::ceiling(state.discs.swapped()), Sized::ceiling(state.discs)};
            if (!question.uses(endgame) || empties(state) > last_moves || margin <= bounds.least ||
                margin > bounds.most)
                return bounds;
            return Sized::reaches(state.discs, margin) ? ScoreBounds{margin, bounds.most}
                                                       : ScoreBounds{bounds.least, margin - 1};
        });
        return state.mover == Player::x ? movers : ScoreBounds{-movers.most, -movers.least};
    }

    // The more there is to search below a move, the further it pays to look ahead.
    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        const int depth = std::clamp((empties(state) - 11) / 2, 0, grid_.width == 8 ? 5 : 8);
        const bool attacking = state.mover == question.attacker;
        for (Cells rest = moves_of(state.discs); rest != 0; rest &= rest - 1) {
            const Move move = std::countr_zero(rest);
            const int risk = sized([&]<class Sized>(Sized) { return Sized::risk(state.discs, move, depth); });
            const ProofNumbers numbers{static_cast<unsigned>(prospect_limit + risk),
                                       static_cast<unsigned>(prospect_limit - risk)};
            candidates.push_back({move, Verdict::open, numbers.seen_by(attacking)});
        }
        std::ranges::sort(candidates, {}, [&](const Candidate& one) {
            return std::pair(one.numbers.seen_by(attacking).proof, one.move);
        });
    }

    // For `play`.
    Evaluation evaluate(const State& state) const {
        return {sized([&]<class Sized>(Sized) { return Sized::prospect(state.discs, 0); })};
    }

    // Text and pictures.

    char mark(const State& state, Cell cell) const {
        if ((state.discs.own & bit_of(cell)) != 0) return name(state.mover)[0];
        return (state.discs.other & bit_of(cell)) != 0 ? name(opponent(state.mover))[0] : '.';
    }

    Cell lands_on(const State& /*state*/, Move move) const { return move / 8 * grid_.width + move % 8; }
    std::string write_move(Move move) const { return grid_.name(lands_on({}, move)); }

    std::string write_position(const State& state) const {
        return grid_.write(state.mover, [&](Cell cell) { return mark(state, cell); });
    }

    State read_position(std::string_view text, std::optional<Player> side) const {
        const auto [marks, mover] = grid_.read(text, side);
        Discs discs;
        for (Cell cell = 0; cell < cells(); ++cell) {
            if (marks[cell] != '.') (marks[cell] == name(mover)[0] ? discs.own : discs.other) |= bit_of(cell);
        }
        if ((~(discs.own | discs.other) & centre() * 0x0303) != 0)
            throw Error("the four cells in the centre must be taken.");
        if (past_any_pass({discs, mover}).mover != mover)
            throw Error(std::string(name(mover)) + " has no move there, so " + std::string(name(opponent(mover))) +
                        " is to move.");
        return {discs, mover};
    }

private:
    int cells() const { return grid_.width * grid_.width; }
    int empties(const State& state) const { return cells() - std::popcount(state.discs.own | state.discs.other); }
    Cells bit_of(Cell cell) const { return Cells{1} << (cell / grid_.width * 8 + cell % grid_.width); }
    // The top left one of the four.
    Cells centre() const { return Cells{1} << 9 * (grid_.width / 2 - 1); }

    Cells moves_of(Discs discs) const {
        return sized([&]<class Sized>(Sized) { return Sized::Board::moves(discs); });
    }

    State past_any_pass(const State& state) const {
        if (moves_of(state.discs) != 0 || moves_of(state.discs.swapped()) == 0) return state;
        return {state.discs.swapped(), opponent(state.mover)};
    }

    CellGrid grid_;
};

}  // namespace othello

ZERMELO_PLUGIN(othello::Othello)
