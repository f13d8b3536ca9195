#pragma once

#include <array>
#include <bit>

#include "plain_rules.hpp"
#include "zermelo/position.hpp"
#include "zermelo/spec.hpp"

namespace zermelo::checker {

// Sets of boards, and of a board's cells, are nine bits. Pairs are X's, then O's.
struct UltimatePosition {
    static constexpr unsigned all = 0777;

    std::array<std::array<std::uint16_t, 2>, 9> stones = {};  // by board; in a closed one, all cells are both sides'
    std::array<unsigned, 2> won = {};
    unsigned open = all;
    unsigned allowed = all;  // the boards that the mover may play in
    Player mover = Player::x;
};

// A move is 9 × board + cell.
class PlainUltimate : public PlainDefaults<UltimatePosition> {
public:
    explicit PlainUltimate(const Spec& spec)
        : counts_boards_(spec.word("rules") == "codingame"), plays_on_won_boards_(spec.word("rules") == "playable") {}

    // SIDE;BOARDS;CELLS, where the boards' marks begin at 2, and a board's cells every 10 from 12.
    State read(std::string_view text, Player mover) const {
        if (text.size() != 101 || text.substr(0, 1) != name(mover)) throw Rejection("its position is not Ultimate's.");
        State state{.mover = mover};
        for (unsigned board = 0; board < 9; ++board) {
            for (unsigned cell = 0; cell < 9; ++cell) {
                const char stone = text[12 + 10 * board + cell];
                if (stone != '.') state.stones[board][stone == 'X' ? 0 : 1] |= only(cell);
            }
            const char mark = text[2 + board];
            if (mark == 'X' || mark == 'x') state.won[0] |= only(board);
            if (mark == 'O' || mark == 'o') state.won[1] |= only(board);
            if (mark == '@' || mark == 'x' || mark == 'o') state.allowed = only(board);
            close_if_done(state, board);
        }
        state.allowed &= state.open;
        return state;
    }

    // 21 bits for each board, and one for the mover.
    static Key<3> key(const State& state) {
        Key<3> words{};
        for (unsigned board = 0; board < 9; ++board) {
            const std::uint64_t facts =
                (state.won[0] >> board & 1U) << 2 | (state.won[1] >> board & 1U) << 1 | (state.allowed >> board & 1U);
            words[board / 3] =
                words[board / 3] << 21 | facts << 18 | state.stones[board][0] << 9U | state.stones[board][1];
        }
        words[0] = words[0] << 1 | index(state.mover);
        return words;
    }

    std::optional<Outcome> outcome(const State& state) const {
        if (holds_line[state.won[0]]) return Outcome::x_wins;
        if (holds_line[state.won[1]]) return Outcome::o_wins;
        if (state.open != 0) return std::nullopt;
        const int lead = counts_boards_ ? std::popcount(state.won[0]) - std::popcount(state.won[1]) : 0;
        return lead == 0 ? Outcome::draw : win_for(lead > 0 ? Player::x : Player::o);
    }

    static bool is_legal(const State& state, Code move) {
        return move < 81 && (state.allowed & only(move / 9)) != 0 && (taken(state, move / 9) & only(move % 9)) == 0;
    }

    static Codes moves(const State& state) {
        Codes legal;
        for (unsigned board = 0; board < 9; ++board) {
            if ((state.allowed & only(board)) == 0) continue;
            for (unsigned cell = 0; cell < 9; ++cell) {
                if ((taken(state, board) & only(cell)) == 0) legal.push_back(9 * board + cell);
            }
        }
        return legal;
    }

    State play(State state, Code move) const {
        const unsigned board = move / 9;
        const unsigned cell = move % 9;
        std::uint16_t& mine = state.stones[board][index(state.mover)];
        mine |= only(cell);
        if (holds_line[mine] && !is_won(state, board)) state.won[index(state.mover)] |= only(board);
        close_if_done(state, board);
        state.allowed = (state.open & only(cell)) != 0 ? only(cell) : state.open;
        state.mover = opponent(state.mover);
        return state;
    }

    static std::size_t mapped_cells() { return 81; }

    // One permutation of the nine places, which keeps the lines, must act on the boards and on the cells of each.
    static bool is_symmetry(const CellMap& images) {
        if (mapped_places(State::all, images) != State::all) return false;
        for (unsigned move = 0; move < 81; ++move) {
            if (images[move] != 9 * (images[move / 9] % 9) + images[move % 9] % 9) return false;
        }
        return std::ranges::all_of(lines, [&](unsigned line) { return holds_line[mapped_places(line, images)]; });
    }

    static State mapped(const State& state, const CellMap& images) {
        State image{.open = mapped_places(state.open, images),
                    .allowed = mapped_places(state.allowed, images),
                    .mover = state.mover};
        for (const int side : {0, 1}) {
            image.won[side] = mapped_places(state.won[side], images);
            for (unsigned board = 0; board < 9; ++board)
                image.stones[images[board] % 9][side] = mapped_places(state.stones[board][side], images);
        }
        return image;
    }

    bool holds(const Witness& witness, const State& state, Claim claim) const {
        if (claim.wins) return false;
        return witness.kind == Step::no_line ? is_out_of_reach(state, claim)
                                             : witness.kind == Step::potential && is_too_slow(state, claim);
    }

    // A haven keeps the attacker too slow, and any move does once no line is in time.
    std::uint64_t risk(const Witness& /*witness*/, const State& state, Claim claim, Code move) const {
        if (claim.plies == Question::unlimited) return 0;
        const unsigned havens = state.open & ~useful_boards(state, claim, 0) & ~only(move / 9);
        return (havens & only(move % 9)) != 0 ? 0 : 1;
    }

private:
    static constexpr std::array<unsigned, 8> lines{0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421};
    static constexpr int never = 99;  // as a number of stones

    // The boards that the attacker has, or could get with the defender's help, are not enough to win.
    bool is_out_of_reach(const State& state, Claim claim) const {
        const int defender = index(opponent(claim.attacker));
        unsigned within_reach = state.won[index(claim.attacker)];
        for (unsigned board = 0; board < 9; ++board) {
            if (!is_won(state, board) && holds_line[State::all & ~state.stones[board][defender]])
                within_reach |= only(board);
        }
        const bool may_lead = counts_boards_ && std::popcount(within_reach) > std::popcount(state.won[defender]);
        return !holds_line[within_reach] && !may_lead;
    }

    // The defender can name a haven in every round, until no line of boards is in time. docs/formats.md has the
    // argument.
    bool is_too_slow(const State& state, Claim claim) const {
        if (claim.plies == Question::unlimited) return false;
        int to_close_all = 0;
        for (unsigned board = 0; counts_boards_ && board < 9; ++board) to_close_all += stones_to_close(state, board);
        if (counts_boards_ && to_close_all <= claim.plies) return false;
        for (int round = 0;; ++round) {
            const unsigned useful = useful_boards(state, claim, round);
            if (useful == 0) return true;
            if (state.mover == claim.attacker || !has_havens(state, ~useful, round)) return false;
        }
    }

    bool has_havens(const State& state, unsigned havens, int round) const {
        for (unsigned board = 0; board < 9; ++board) {
            if (stones_to_close(state, board) <= round) havens &= ~only(board);
        }
        for (unsigned board = 0; board < 9; ++board) {
            const int cells = std::popcount(havens & State::all & ~taken(state, board) & ~only(board));
            const int lost = (state.allowed & only(board)) != 0 ? round : round - 1;
            if ((state.open & only(board)) != 0 && cells <= lost) return false;
        }
        return true;
    }

    // Those that the attacker has yet to win, on the lines that it could complete even if it `wasted` some moves.
    static unsigned useful_boards(const State& state, Claim claim, int wasted) {
        const bool is_to_move = state.mover == claim.attacker;
        const int moves = (std::min(claim.plies, 81) + (is_to_move ? 1 : 0)) / 2 - wasted;
        std::array<int, 9> needs{};
        for (unsigned board = 0; board < 9; ++board) needs[board] = stones_to_win(state, board, index(claim.attacker));
        unsigned useful = 0;
        for (const unsigned line : lines) {
            const unsigned lacking = line & ~state.won[index(claim.attacker)];
            int need = is_to_move && (lacking & state.allowed) == 0 ? 1 : 0;
            for (unsigned rest = lacking; rest != 0; rest &= rest - 1) need += needs[std::countr_zero(rest)];
            if (need <= moves) useful |= lacking;
        }
        return useful;
    }

    // `never` in a board that has its winner.
    static int stones_to_win(const State& state, unsigned board, int side) {
        int fewest = never;
        for (const unsigned line : lines) {
            if ((line & state.stones[board][1 - side]) == 0)
                fewest = std::min(fewest, std::popcount(line & ~state.stones[board][side]));
        }
        return is_won(state, board) ? never : fewest;
    }

    int stones_to_close(const State& state, unsigned board) const {
        const int free = 9 - std::popcount(taken(state, board));
        if (plays_on_won_boards_) return free;
        return std::min({free, stones_to_win(state, board, 0), stones_to_win(state, board, 1)});
    }

    static constexpr std::array<bool, 512> holds_line = [] {
        std::array<bool, 512> table{};
        for (unsigned places = 0; places < table.size(); ++places) {
            for (const unsigned line : lines) table[places] = table[places] || (places & line) == line;
        }
        return table;
    }();

    static std::uint16_t only(unsigned place) { return static_cast<std::uint16_t>(1U << place); }
    // The cells of the first board tell where each place goes.
    static std::uint16_t mapped_places(unsigned places, const CellMap& images) {
        std::uint16_t image = 0;
        for (; places != 0; places &= places - 1) image |= only(images[std::countr_zero(places)] % 9);
        return image;
    }
    static unsigned taken(const State& state, unsigned board) {
        return state.stones[board][0] | state.stones[board][1];
    }
    static bool is_won(const State& state, unsigned board) {
        return ((state.won[0] | state.won[1]) & only(board)) != 0;
    }

    void close_if_done(State& state, unsigned board) const {
        if (taken(state, board) != State::all && (plays_on_won_boards_ || !is_won(state, board))) return;
        state.open &= ~only(board);
        state.stones[board] = {State::all, State::all};
    }

    bool counts_boards_;
    bool plays_on_won_boards_;
};

}  // namespace zermelo::checker
