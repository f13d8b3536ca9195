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

    // The boards that the attacker has, or could get with the defender's help, are not enough to win.
    bool holds(const Witness& witness, const State& state, Claim claim) const {
        const int defender = index(opponent(claim.attacker));
        unsigned within_reach = state.won[index(claim.attacker)];
        for (unsigned board = 0; board < 9; ++board) {
            if (!is_won(state, board) && holds_line[State::all & ~state.stones[board][defender]])
                within_reach |= only(board);
        }
        const bool may_lead = counts_boards_ && std::popcount(within_reach) > std::popcount(state.won[defender]);
        return witness.kind == Step::no_line && !claim.wins && !holds_line[within_reach] && !may_lead;
    }

private:
    static constexpr std::array<bool, 512> holds_line = [] {
        std::array<bool, 512> table{};
        for (unsigned places = 0; places < table.size(); ++places) {
            for (const unsigned line : {0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421})
                table[places] = table[places] || (places & line) == line;
        }
        return table;
    }();

    static std::uint16_t only(unsigned place) { return static_cast<std::uint16_t>(1U << place); }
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
