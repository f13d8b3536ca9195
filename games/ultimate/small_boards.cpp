#include "ultimate/small_boards.hpp"

#include <bit>
#include <boost/container_hash/hash.hpp>
#include <limits>
#include <stdexcept>
#include <unordered_map>

namespace zermelo::games {

// Numbers the futures as they are found. One is the futures after each side's stone on each cell, then the owner.
struct SmallBoards::FutureNumbers {
    using Signature = std::array<std::int16_t, 19>;
    std::unordered_map<Signature, std::uint16_t, boost::hash<Signature>> numbers;
};

SmallBoards::SmallBoards(bool closes_when_won) : closes_when_won_(closes_when_won), facts_(SmallBoard::count) {
    FutureNumbers futures;
    learn({}, futures);
    if (futures.numbers.size() > future_limit) throw std::logic_error("too many futures for the search key");
}

// Fills in the facts of `board` and of all that follow from it. Returns its future.
std::uint16_t SmallBoards::learn(SmallBoard board, FutureNumbers& futures) {
    Facts& facts = facts_[board.number()];
    if (facts.is_known) return facts.future;
    facts.is_known = true;

    const std::optional<Player> owner = board.owner();
    const std::array<Nine, 2> stones{board.stones(Player::x), board.stones(Player::o)};
    if (!owner || !closes_when_won_) facts.playable = all_nine & ~(stones[0] | stones[1]);

    FutureNumbers::Signature signature;
    signature.fill(-1);
    for (const Player player : {Player::x, Player::o}) {
        const int side = index(player);
        facts.lacks[side] = owner == player ? 0 : hopeless;
        if (owner == player) signature.back() = static_cast<std::int16_t>(side);
        if (!owner) {
            facts.winning[side] = completions[stones[side]] & facts.playable;
            for (const Nine line : lines_of_nine) {
                const auto gaps = static_cast<std::uint8_t>(std::popcount<Nine>(line & ~stones[side]));
                if ((line & stones[1 - side]) == 0) facts.lacks[side] = std::min(facts.lacks[side], gaps);
            }
        }
        for (int cell = 0; cell < 9; ++cell) {
            if (!contains(facts.playable, cell)) continue;
            signature[2 * cell + side] = static_cast<std::int16_t>(learn(after(board, cell, player), futures));
        }
    }
    learn_chances(board);
    facts.future = futures.numbers.try_emplace(signature, futures.numbers.size()).first->second;
    return facts.future;
}

// Either side moves next, with equal chance. Three times in four it takes its best cell, and otherwise any: where a
// player moves also depends on where that sends the opponent.
void SmallBoards::learn_chances(SmallBoard board) {
    Facts& facts = facts_[board.number()];
    if (board.owner() || facts.playable == 0) {
        if (board.owner()) facts.chance[index(*board.owner())] = 255;
        facts.chance_on_move = {facts.chance, facts.chance};
        return;
    }
    std::array<int, 2> at_random{};
    for (const Player player : {Player::x, Player::o}) {
        const int side = index(player);
        int best_lead = std::numeric_limits<int>::min();
        for (int cell = 0; cell < 9; ++cell) {
            if (!contains(facts.playable, cell)) continue;
            const std::array<std::uint8_t, 2> chance = (*this)[after(board, cell, player)].chance;
            at_random = {at_random[0] + chance[0], at_random[1] + chance[1]};
            if (chance[side] - chance[1 - side] <= best_lead) continue;
            best_lead = chance[side] - chance[1 - side];
            facts.chance_on_move[side] = chance;
        }
    }
    const int cells = std::popcount(facts.playable);
    for (int side = 0; side < 2; ++side) {
        const int at_best = cells * (facts.chance_on_move[0][side] + facts.chance_on_move[1][side]);
        // Rounded up, so that no chance is lost altogether.
        facts.chance[side] = static_cast<std::uint8_t>((at_random[side] + 3 * at_best + 8 * cells - 1) / (8 * cells));
    }
}

}  // namespace zermelo::games
