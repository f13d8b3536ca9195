// Domineering: X places dominoes upright and O places them flat, and whoever cannot place one loses.
// The position "O:#../#../..." has O to move, after X's "a3-a2".

#include <zermelo/plugin.hpp>

#include "move_count.hpp"

namespace domineering {

using namespace zermelo;

class Domineering {
public:
    struct State {
        Cells free = 0;
        Player mover = Player::x;
    };

    static About about() {
        return {"domineering",
                "X places dominoes upright and O flat; the last to place wins",
                {Parameter::size("w", "width", 4, 1, 8), Parameter::size("h", "height", 4, 1, 8)}};
    }

    explicit Domineering(const Spec& spec) : grid_{spec.integer("w"), spec.integer("h")} {
        for (Cell cell = 0; cell < grid_.width * grid_.height; ++cell) {
            const int column = cell % grid_.width;
            const int row = cell / grid_.width;
            tiers_[0][tier_of(column, grid_.width, row, grid_.height)] |= Cells{1} << bit_of(cell);
            tiers_[1][tier_of(row, grid_.height, column, grid_.width)] |= Cells{1} << bit_of(cell);
        }
    }

    Declarations declarations() const {
        return {.rules = "X places dominoes upright, and O places them flat. Whoever cannot place one loses.",
                .has_draws = false,
                .board = grid_.board()};
    }

    // The rules. A move is twice the bit of the domino's upper or left cell, plus 1 if it lies flat.

    State start(Player first = Player::x) const {
        return {left_column * ((1U << grid_.width) - 1) >> 8 * (8 - grid_.height), first};
    }

    Player to_move(const State& state) const { return state.mover; }
    Key<2> key(const State& state) const { return {state.free, static_cast<std::uint64_t>(state.mover)}; }

    std::optional<Outcome> outcome(const State& state) const {
        if (places(state.free, state.mover) != 0) return std::nullopt;
        return win_for(opponent(state.mover));
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        for (Cells rest = places(state.free, state.mover); rest != 0; rest &= rest - 1)
            moves.push_back(2 * std::countr_zero(rest) + index(state.mover));
    }

    State play(const State& state, Move move) const {
        return {state.free & ~covered(Cells{1} << move / 2, state.mover), opponent(state.mover)};
    }

    // The mirror images. Turning the board by a quarter would swap the players.

    SymmetryGroup symmetries() const { return {4}; }

    State image(State state, int symmetry) const {
        if ((symmetry & 1) != 0) state.free = __builtin_bswap64(state.free) >> 8 * (8 - grid_.height);
        if ((symmetry & 2) != 0)
            state.free = transposed(__builtin_bswap64(transposed(state.free))) >> (8 - grid_.width);
        return state;
    }

    // The hooks.

    static constexpr std::array<Technique, 5> techniques{{
        {"safe-moves", "stops when one side has more moves in reserve than the other can make", early_answer_hook},
        {"reserve", "keeps the moves that the opponent cannot spoil for last", candidates_hook},
        {"mirrors", "merges mirror images, and forgets cells that no domino can cover", search_key_hook | image_hook},
        {"mobility", "prefers to leave the opponent few moves", initial_numbers_hook},
        {"learning", "is guided by --weights, from zermelo train", features_hook},
    }};

    // Counting moves tells who wins, but not how soon. So under a ply limit, only the loser is told anything.
    Verdict early_answer(const State& state, Question question) const {
        // Only the side that looks stronger is worth the count.
        const bool mover_leads = strength(state, state.mover) + 1 >= strength(state, opponent(state.mover));
        const Player leader = mover_leads ? state.mover : opponent(state.mover);
        const MoveCount count(seen_by(leader, state));
        if (!(mover_leads ? count.wins_as_first() : count.wins_as_second())) return Verdict::open;
        if (leader != question.attacker) return Verdict::no;
        return question.plies == Question::unlimited ? Verdict::yes : Verdict::open;
    }

    // A move that the opponent cannot spoil can wait for as long as there is another.
    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        const Cells safe = places(out_of_reach(state.free, state.mover), state.mover);
        const Cells urgent = places(state.free, state.mover) & ~safe;
        const auto add = [&](Cells group) {
            for (; group != 0; group &= group - 1)
                candidates.push_back({2 * std::countr_zero(group) + index(state.mover)});
        };
        for (const Cells tier : tiers_[index(state.mover)]) add(urgent & tier);
        if (urgent == 0 || question.plies != Question::unlimited) add(safe);
    }

    Key<2> search_key(const State& state, Question /*question*/) const {
        return key({reach(state.free, Player::x) | reach(state.free, Player::o), state.mover});
    }

    // The mover's effort grows with what the opponent can still do, and the other way round.
    ProofNumbers initial_numbers(const State& state, Question question) const {
        const auto own = static_cast<unsigned>(strength(state, opponent(state.mover)));
        const auto other = static_cast<unsigned>(strength(state, state.mover));
        return ProofNumbers{64 + own - other, 64 + other - own}.seen_by(state.mover == question.attacker);
    }

    // Where each side can play, and where it can whatever the other does. Each mover has words of its own.
    Key<8> features(const State& state, Question /*question*/) const {
        Key<8> words{};
        for (const Player player : {Player::x, Player::o}) {
            const int first = 4 * index(state.mover) + 2 * index(player);
            words[first] = places(state.free, player);
            words[first + 1] = places(out_of_reach(state.free, player), player);
        }
        return words;
    }

    // For `play`: the moves that the mover has in reserve, less the opponent's.
    Evaluation evaluate(const State& state) const {
        return {safe_moves(state, state.mover) - safe_moves(state, opponent(state.mover))};
    }

    // Text and pictures.

    char mark(const State& state, Cell cell) const { return (state.free >> bit_of(cell) & 1) != 0 ? '.' : '#'; }
    Cell lands_on(const State& /*state*/, Move move) const { return cell_of(move / 2); }

    std::string write_move(Move move) const {
        return grid_.name(cell_of(move / 2)) + '-' +
               grid_.name(cell_of(move / 2 + step(static_cast<Player>(move % 2))));
    }

    std::string write_position(const State& state) const {
        return grid_.write(state.mover, [&](Cell cell) { return mark(state, cell); });
    }

    State read_position(std::string_view text, std::optional<Player> side) const {
        const auto [marks, mover] = grid_.read(text, side, ".#");
        State state{0, mover};
        for (Cell cell = 0; cell < std::ssize(marks); ++cell) state.free |= Cells{marks[cell] == '.'} << bit_of(cell);
        return state;
    }

private:
    int bit_of(Cell cell) const { return cell / grid_.width * 8 + cell % grid_.width; }
    Cell cell_of(int bit) const { return bit / 8 * grid_.width + bit % 8; }

    // The best dominoes lie in every second lane from a wall, and end to end from a corner, like bricks. Of those,
    // the outer ones come first.
    static int tier_of(int lane, int lanes, int along, int length) {
        const int from_wall = std::min(lane, lanes - 1 - lane);
        const int from_end = std::min(along, std::max(length - 2 - along, 0));
        return (from_wall % 2 == 0 ? 8 : 0) + from_end % 2 * 4 + (from_wall > 1 ? 2 : 0) + (from_end > 1 ? 1 : 0);
    }

    static int step(Player player) { return player == Player::x ? 8 : 1; }
    static Cells covered(Cells places, Player player) { return places | places << step(player); }

    // The upper or left cell of each domino that fits.
    static Cells places(Cells free, Player player) {
        return player == Player::x ? free & free >> 8 : flat_places(free);
    }
    static Cells reach(Cells free, Player player) { return covered(places(free, player), player); }
    static Cells out_of_reach(Cells free, Player owner) { return free & ~reach(free, opponent(owner)); }

    // The board as one side sees it, with its own dominoes lying flat.
    static Cells seen_by(Player player, const State& state) {
        return player == Player::o ? state.free : transposed(state.free);
    }

    // How many flat dominoes fit.
    static int most_moves(Cells free) { return std::popcount(packed(flat_places(free))); }

    // How many fit whatever the opponent does.
    static int safe_moves(const State& state, Player player) {
        return most_moves(out_of_reach(seen_by(player, state), Player::o));
    }

    static int strength(const State& state, Player player) {
        return most_moves(seen_by(player, state)) + safe_moves(state, player);
    }

    CellGrid grid_;
    std::array<std::array<Cells, 16>, 2> tiers_{};  // by player: the places of dominoes, the best first
};

}  // namespace domineering

ZERMELO_PLUGIN(domineering::Domineering)
