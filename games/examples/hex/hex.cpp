// Hex: X tries to join the top to the bottom with a chain of stones, and O the left to the right. There is no swap.
// The position "O:.../.X./..." has O to move, after X's "b2". Row 1 is at the top, and b1 touches a2.

#include <zermelo/plugin.hpp>

#include "connections.hpp"
#include "currents.hpp"

namespace hex {

using namespace zermelo;

class Hex {
public:
    struct State {
        Stones stones{};
    };

    static About about() {
        return {"hex",
                "join your two edges with a chain of stones",
                {Parameter::size("n", "cells along an edge", 4, 1, 8)}};
    }

    explicit Hex(const Spec& spec) : board_(spec.integer("n")), grid_{board_.size(), board_.size(), true} {}

    Declarations declarations() const {
        Board rhombus = grid_.board();
        for (Place& place : rhombus.layout.places) place.x += place.y;
        return {.rules =
                    "The players take turns to place a stone. X wins by joining the top to the bottom, and O by "
                    "joining the left to the right.",
                .has_draws = false,
                .board = rhombus};
    }

    // The rules. A move is a cell.

    State start() const { return {}; }
    Player to_move(const State& state) const { return static_cast<Player>(count(state) % 2); }
    Key<2> key(const State& state) const { return state.stones; }

    std::optional<Outcome> outcome(const State& state) const {
        const Player last = opponent(to_move(state));
        return board_.joins(index(last), state.stones[index(last)]) ? std::optional(win_for(last)) : std::nullopt;
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        for_each(board_.free(state.stones), [&](Cell cell) { moves.push_back(cell); });
    }

    State play(State state, Move move) const {
        state.stones[index(to_move(state))] |= bit(move);
        return state;
    }

    // A half turn.

    SymmetryGroup symmetries() const { return {2}; }

    State image(const State& state, int symmetry) const {
        if (symmetry == 0) return state;
        State turned;
        const int last = board_.size() * board_.size() - 1;
        for (const int side : {0, 1})
            for_each(state.stones[side], [&](Cell cell) { turned.stones[side] |= bit(last - cell); });
        return turned;
    }

    // The hooks. They tell who wins, but not how soon, so under a ply limit they tell little.

    enum { connections, fill_in, ordering };
    static constexpr std::array<Technique, 4> techniques{{
        {"connections", "sees wins by virtual connections, and plays only where it stops the opponent's",
         candidates_hook},
        {"fill-in", "fills dead and captured cells, and plays no stone that one reply would kill",
         candidates_hook | search_key_hook},
        {"ordering", "prefers the cells that would carry the most current from edge to edge", candidates_hook},
        {"learning", "is guided by --weights, from zermelo train", features_hook},
    }};

    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        const int mover = index(to_move(state));
        const bool attacking = to_move(state) == question.attacker;
        const Stones stones = question.uses(fill_in) ? board_.filled(state.stones) : state.stones;
        const Cells legal = board_.free(state.stones);
        auto [useful, wins] = choices(stones, mover, question);
        if (wins && (!attacking || question.plies == Question::unlimited))
            return candidates.push_back({first_of(useful != 0 ? useful : legal), verdict_of(attacking)});
        // Under a limit, a move that loses may still be slow to, and a useless one may be the quickest win.
        if (question.plies != Question::unlimited && (!attacking || wins || useful != 0)) useful = legal;

        for_each(useful, [&](Cell cell) { candidates.push_back({cell}); });
        if (candidates.size() < 2 || !question.uses(ordering)) return;
        const Currents own = currents(board_, stones, mover), other = currents(board_, stones, 1 - mover);
        std::ranges::stable_sort(candidates, std::greater(),
                                 [&](const Candidate& one) { return own[one.move] + other[one.move]; });
        for (unsigned place = 0; place < candidates.size(); ++place)
            candidates[place].numbers = ProofNumbers{1 + place, 1}.seen_by(attacking);
    }

    // The number of stones keeps a position apart from those that follow it.
    Key<3> search_key(const State& state, Question question) const {
        const Stones stones = question.plies == Question::unlimited ? board_.filled(state.stones) : state.stones;
        return {stones[0], stones[1], static_cast<std::uint64_t>(count(state))};
    }

    Key<4> features(const State& state, Question /*question*/) const {
        const Stones stones = board_.filled(state.stones);
        return to_move(state) == Player::x ? Key<4>{stones[0], stones[1]} : Key<4>{0, 0, stones[0], stones[1]};
    }

    // Text and pictures.

    char mark(const State& state, Cell cell) const {
        return (state.stones[0] & bit(cell)) != 0 ? 'X' : (state.stones[1] & bit(cell)) != 0 ? 'O' : '.';
    }
    Cell lands_on(const State& /*state*/, Move move) const { return move; }
    std::string write_move(Move move) const { return grid_.name(move); }

    std::string write_position(const State& state) const {
        return grid_.write(to_move(state), [&](Cell cell) { return mark(state, cell); });
    }

    // The stones tell who is to move.
    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        const std::string marks = grid_.read(text, Player::x).marks;
        State state;
        for (Cell cell = 0; cell < std::ssize(marks); ++cell) {
            if (marks[cell] != '.') state.stones[marks[cell] == 'X' ? 0 : 1] |= bit(cell);
        }
        const Player mover = to_move(state);
        if (std::popcount(state.stones[1]) != count(state) / 2)
            throw Error("X must have as many stones as O, or one more.");
        if (grid_.read(text, mover).mover != mover)
            throw Error("by the stones, " + std::string(name(mover)) + " is to move.");
        if (board_.joins(index(mover), state.stones[index(mover)])) throw Error("play has gone on after a win.");
        return state;
    }

private:
    // If the mover can win, it can by one of these moves. Where it `wins`, each does, or any move if there are none.
    struct Choices {
        Cells moves = 0;
        bool wins = false;
    };

    Choices choices(const Stones& stones, int mover, Question question) const {
        if (board_.joins(mover, stones[mover])) return {0, true};
        if (board_.joins(1 - mover, stones[1 - mover])) return {};
        const Cells alive = board_.free(stones) & ~(question.uses(fill_in) ? board_.vulnerable(stones, 1 - mover) : 0);
        if (!question.uses(connections)) return {alive};
        thread_local Connections found;
        found.search(board_, stones, mover);
        if (found.is_won() || found.winning_key() != 0) return {found.winning_key(), true};
        found.search(board_, stones, 1 - mover);
        return {alive & found.must_play()};
    }

    static int count(const State& state) { return std::popcount(state.stones[0] | state.stones[1]); }

    HexBoard board_;
    CellGrid grid_;
};

}  // namespace hex

ZERMELO_PLUGIN(hex::Hex)
