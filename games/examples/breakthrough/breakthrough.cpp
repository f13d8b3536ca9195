// Breakthrough: each side starts with two rows of pawns, X at the bottom. The position "O:OOO/OOO/X../.XX/XXX" has O to
// move, after X's "a2-a3". A capture is written like any other move.

#include <zermelo/plugin.hpp>

#include "race.hpp"

// From: zermelo train --game breakthrough:w=6,h=5 --positions 4000000
ZERMELO_EMBED(own_weights, ZERMELO_PLUGIN_WEIGHTS)

namespace breakthrough {

using namespace zermelo;

class Breakthrough {
public:
    struct State {
        Pawns pawns;  // as the mover sees them
        Player mover = Player::x;
    };

    static About about() {
        return {"breakthrough",
                "be the first to bring a pawn to the far row",
                {Parameter::size("w", "width", 4, 2, 8), Parameter::size("h", "height", 5, 4, 8)}};
    }

    explicit Breakthrough(const Spec& spec)
        : grid_{spec.integer("w"), spec.integer("h")}, race_(grid_.width, grid_.height) {}

    Declarations declarations() const {
        return {.rules =
                    "A pawn steps one row forward, straight or diagonally, and captures only diagonally. Win by "
                    "reaching the far row, or by taking every pawn.",
                .has_draws = false,
                .board = grid_.board(),
                .weights = own_weights()};
    }

    // The rules. A move is 64 times the bit that it leaves, plus the bit that it reaches, as X sees them.

    State start() const {
        const Cells home = race_.row(0) | race_.row(1);
        return {{home, race_.flipped(home)}};
    }

    Player to_move(const State& state) const { return state.mover; }

    // No cell has two pawns, so complements tell that O is to move.
    Key<2> key(const State& state) const {
        const Cells sign = -static_cast<Cells>(index(state.mover));
        return {state.pawns.own ^ sign, state.pawns.other ^ sign};
    }

    // The foremost pawn always has a move.
    std::optional<Outcome> outcome(const State& state) const {
        const bool has_lost = (state.pawns.other & race_.row(0)) != 0 || state.pawns.own == 0;
        return has_lost ? std::optional(win_for(opponent(state.mover))) : std::nullopt;
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        race_.any_move(state.pawns, ~Cells{0}, [&](Cells to, int step) {
            moves.push_back(move_of(state, to, step));
            return false;
        });
    }

    State play(const State& state, Move move) const {
        const int to = seen_by(state.mover, move % 64);
        return {race_.after(state.pawns, Cells{1} << to, to - seen_by(state.mover, move / 64)), opponent(state.mover)};
    }

    // Left and right change places.

    SymmetryGroup symmetries() const { return {2}; }

    State image(const State& state, int symmetry) const {
        const auto mirrored = [&](Cells cells) {
            cells = (cells & 0x5555555555555555) << 1 | (cells >> 1 & 0x5555555555555555);
            cells = (cells & 0x3333333333333333) << 2 | (cells >> 2 & 0x3333333333333333);
            return ((cells & 0x0F0F0F0F0F0F0F0F) << 4 | (cells >> 4 & 0x0F0F0F0F0F0F0F0F)) >> (8 - grid_.width);
        };
        return symmetry == 0 ? state : State{{mirrored(state.pawns.own), mirrored(state.pawns.other)}, state.mover};
    }

    // The hooks.

    static constexpr std::array<Technique, 3> techniques{{
        {"races", "sees a win by moves that each force a capture", early_answer_hook},
        {"captures", "only captures when a pawn is about to arrive", candidates_hook},
        {"learning", "is guided by the game's own weights, or by --weights", features_hook},
    }};

    // A race tells who wins, but not how soon. So under a ply limit, only the loser is told anything.
    Verdict early_answer(const State& state, Question question) const {
        const bool mover_wins = race_.breaks_through(state.pawns);
        if (!mover_wins && !race_.is_overrun(state.pawns)) return Verdict::open;
        if (mover_wins != (state.mover == question.attacker)) return Verdict::no;
        return question.plies == Question::unlimited ? Verdict::yes : Verdict::open;
    }

    // A defender may need no capture if the plies are about to run out.
    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        const bool is_free = race_.runners(state.pawns) != 0 || question.plies == 1;
        race_.any_move(state.pawns, is_free ? ~Cells{0} : race_.needed(state.pawns), [&](Cells to, int step) {
            candidates.push_back({move_of(state, to, step)});
            return false;
        });
    }

    // The pawns as the mover sees them, and the cells that each side attacks.
    Key<4> features(const State& state, Question /*question*/) const {
        const Pawns pawns = state.pawns;
        const Pawns seen = race_.flipped(pawns);
        return {pawns.own, pawns.other, (race_.targets(pawns, 7) | race_.targets(pawns, 9)),
                (race_.targets(seen, 7) | race_.targets(seen, 9))};
    }

    // Text and pictures.

    char mark(const State& state, Cell cell) const {
        const Cells bit = Cells{1} << seen_by(state.mover, bit_of(cell));
        if ((state.pawns.own & bit) != 0) return name(state.mover)[0];
        return (state.pawns.other & bit) != 0 ? name(opponent(state.mover))[0] : '.';
    }

    Cell lands_on(const State& /*state*/, Move move) const { return cell_of(move % 64); }
    std::string write_move(Move move) const {
        return grid_.name(cell_of(move / 64)) + '-' + grid_.name(cell_of(move % 64));
    }

    std::string write_position(const State& state) const {
        return grid_.write(state.mover, [&](Cell cell) { return mark(state, cell); });
    }

    State read_position(std::string_view text, std::optional<Player> side) const {
        const auto [marks, mover] = grid_.read(text, side);
        Pawns pawns;
        for (Cell cell = 0; cell < std::ssize(marks); ++cell) {
            if (marks[cell] != '.')
                (marks[cell] == name(mover)[0] ? pawns.own : pawns.other) |= Cells{1} << seen_by(mover, bit_of(cell));
        }
        if (outcome({race_.flipped(pawns), opponent(mover)}))
            throw Error("play has gone on after " + std::string(name(mover)) + " has won.");
        return {pawns, mover};
    }

private:
    int bit_of(Cell cell) const { return 8 * (grid_.height - 1 - cell / grid_.width) + cell % grid_.width; }
    Cell cell_of(int bit) const { return (grid_.height - 1 - bit / 8) * grid_.width + bit % 8; }
    // Turns a bit from X's view to a side's, or back.
    int seen_by(Player player, int bit) const {
        return player == Player::x ? bit : 8 * (grid_.height - 1 - bit / 8) + bit % 8;
    }

    Move move_of(const State& state, Cells to, int step) const {
        return 64 * seen_by(state.mover, std::countr_zero(to) - step) + seen_by(state.mover, std::countr_zero(to));
    }

    CellGrid grid_;
    Race race_;
};

}  // namespace breakthrough

ZERMELO_PLUGIN(breakthrough::Breakthrough)
