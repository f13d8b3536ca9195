// Domineering: X places dominoes upright and O places them flat, and whoever cannot place one loses.
// It shows all five hooks. The position "O:#../#../..." has O to move, after X's "a3-a2".

#include <algorithm>
#include <bit>
#include <zermelo/plugin.hpp>

using namespace zermelo;

class Domineering {
public:
    // A byte for each row, from the top.
    using Cells = std::uint64_t;

    struct State {
        Cells free = 0;
        Player mover = Player::x;
    };

    static About about() {
        return {"domineering",
                "X places dominoes upright and O flat; the last to place wins",
                {Parameter::size("w", "width", 4, 1, 8), Parameter::size("h", "height", 4, 1, 8)}};
    }

    explicit Domineering(const Spec& spec) : width_(spec.integer("w")), height_(spec.integer("h")) {}

    // The rules. A move is twice the domino's upper or left cell, plus 1 if it lies flat.

    State start(Player first = Player::x) const {
        return {left_column * ((1U << width_) - 1) >> 8 * (8 - height_), first};
    }

    Player to_move(const State& state) const { return state.mover; }
    Key<2> key(const State& state) const { return {state.free, static_cast<std::uint64_t>(state.mover)}; }

    std::optional<Outcome> outcome(const State& state) const {
        if (places(state.free, state.mover) != 0) return std::nullopt;
        return win_for(opponent(state.mover));
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        for (Cells rest = places(state.free, state.mover); rest != 0; rest &= rest - 1) {
            moves.push_back(2 * std::countr_zero(rest) + index(state.mover));
        }
    }

    State play(const State& state, Move move) const {
        return {state.free & ~covered(Cells{1} << move / 2, state.mover), opponent(state.mover)};
    }

    // The hooks.

    static constexpr std::array<Technique, 5> techniques{{
        {"safe-moves", "stops when one side has more moves in reserve than the other can make", early_answer_hook},
        {"reserve", "keeps the moves that the opponent cannot spoil for last", candidates_hook},
        {"mirrors", "merges mirror images, and forgets cells that no domino can cover", search_key_hook},
        {"mobility", "prefers to leave the opponent few moves", initial_numbers_hook},
        {"learning", "is guided by --weights, from zermelo train", features_hook},
    }};

    // Counting moves tells who wins, but not how soon. So under a ply limit, only the loser is told anything.
    Verdict early_answer(const State& state, Question question) const {
        const Player other = opponent(state.mover);
        std::optional<Player> winner;
        if (safe_moves(state.free, state.mover) > most_moves(state.free, other)) winner = state.mover;
        if (safe_moves(state.free, other) >= most_moves(state.free, state.mover)) winner = other;
        if (winner == opponent(question.attacker)) return Verdict::no;
        return winner && question.plies == Question::unlimited ? Verdict::yes : Verdict::open;
    }

    // It only orders the moves, and so holds for every question.
    void candidates(const State& state, Question /*question*/, std::vector<Candidate>& candidates) const {
        const Cells safe = places(out_of_reach(state.free, state.mover), state.mover);
        for (const Cells group : {places(state.free, state.mover) & ~safe, safe}) {
            for (Cells rest = group; rest != 0; rest &= rest - 1) {
                candidates.push_back({2 * std::countr_zero(rest) + index(state.mover)});
            }
        }
    }

    Key<2> search_key(const State& state, Question /*question*/) const {
        const Cells live = reach(state.free, Player::x) | reach(state.free, Player::o);
        const Cells mirrored = mirror_columns(live);
        return key({std::min({live, mirror_rows(live), mirrored, mirror_rows(mirrored)}), state.mover});
    }

    // The mover's effort grows with what the opponent can still do, and the other way round.
    ProofNumbers initial_numbers(const State& state, Question question) const {
        const auto strength = [&](Player player) {
            return static_cast<unsigned>(most_moves(state.free, player) + safe_moves(state.free, player));
        };
        const unsigned own = strength(state.mover) + 1;
        const unsigned other = strength(opponent(state.mover)) + 1;
        return ProofNumbers{16 * other / own, 16 * own / other}.seen_by(state.mover == question.attacker);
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
        return {safe_moves(state.free, state.mover) - safe_moves(state.free, opponent(state.mover))};
    }

    // Text.

    std::string write_move(Move move) const {
        const auto label = [&](int cell) {
            return static_cast<char>('a' + cell % 8) + std::to_string(height_ - cell / 8);
        };
        return label(move / 2) + '-' + label(move / 2 + step(static_cast<Player>(move % 2)));
    }

    std::string write_position(const State& state) const {
        std::string text(name(state.mover));
        for (int row = 0; row < height_; ++row) {
            text += row == 0 ? ':' : '/';
            for (int column = 0; column < width_; ++column) text += mark(state, row, column);
        }
        return text;
    }

    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        State state = start(text.starts_with('O') ? Player::o : Player::x);
        for (std::size_t i = 2; i < std::min(text.size(), write_position(state).size()); ++i) {
            if (text[i] == '#') state.free &= ~(Cells{1} << ((i - 2) / (width_ + 1) * 8 + (i - 2) % (width_ + 1)) % 64);
        }
        if (write_position(state) == text) return state;
        throw Error("write it like " + write_position(start()) + ", with # for each covered cell.");
    }

    std::string draw(const State& state) const {
        std::string text;
        for (int row = 0; row < height_; ++row) {
            text += "  " + std::to_string(height_ - row) + ' ';
            for (int column = 0; column < width_; ++column) text += {' ', mark(state, row, column)};
            text += '\n';
        }
        return text + std::string("     a b c d e f g h", 4 + 2 * width_) + '\n';
    }

private:
    static constexpr Cells left_column = 0x0101010101010101;

    static int step(Player player) { return player == Player::x ? 8 : 1; }
    static Cells covered(Cells places, Player player) { return places | places << step(player); }
    static char mark(const State& state, int row, int column) {
        return (state.free >> (8 * row + column) & 1) != 0 ? '.' : '#';
    }

    // The upper or left cell of each domino that fits.
    static Cells places(Cells free, Player player) {
        return free & free >> step(player) & (player == Player::x ? ~Cells{0} : ~(left_column << 7));
    }

    static Cells reach(Cells free, Player player) { return covered(places(free, player), player); }
    static Cells out_of_reach(Cells free, Player owner) { return free & ~reach(free, opponent(owner)); }

    // How many dominoes fit if the opponent never moves.
    static int most_moves(Cells free, Player player) {
        int count = 0;
        for (Cells rest = places(free, player); rest != 0; rest &= ~covered(rest & -rest, player)) ++count;
        return count;
    }

    // How many fit whatever the opponent does.
    static int safe_moves(Cells free, Player player) { return most_moves(out_of_reach(free, player), player); }

    Cells mirror_rows(Cells cells) const { return __builtin_bswap64(cells) >> 8 * (8 - height_); }

    Cells mirror_columns(Cells cells) const {
        Cells image = 0;
        for (int column = 0; column < width_; ++column)
            image |= (cells >> column & left_column) << (width_ - 1 - column);
        return image;
    }

    int width_;
    int height_;
};

ZERMELO_PLUGIN(Domineering)
