#include "ultimate/small_boards.hpp"

#include <bit>
#include <boost/container_hash/hash.hpp>
#include <stdexcept>
#include <unordered_map>

namespace zermelo::games {

// Numbers the futures as they are found. One is the futures after each side's stone on each cell, then the owner.
struct SmallBoards::FutureNumbers {
    using Signature = std::array<std::int16_t, 19>;
    std::unordered_map<Signature, std::uint16_t, boost::hash<Signature>> numbers;
};

const SmallBoards& SmallBoards::of(bool closes_when_won) {
    if (closes_when_won) {
        static const SmallBoards closing(true);
        return closing;
    }
    static const SmallBoards staying_open(false);
    return staying_open;
}

SmallBoards::SmallBoards(bool closes_when_won) : closes_when_won_(closes_when_won), facts_(SmallBoard::count) {
    FutureNumbers futures;
    tabulate({}, futures);
    if (futures.numbers.size() >= future_limit) throw std::logic_error("too many futures for the search key");
}

// Fills in the facts of `board` and of all that follow from it. Returns its future.
std::uint16_t SmallBoards::tabulate(SmallBoard board, FutureNumbers& futures) {
    Facts& facts = facts_[board.number()];
    if (facts.is_known()) return facts.future;

    const std::optional<Player> owner = board.owner();
    if (!owner || !closes_when_won_) facts.playable = all_nine & ~(board.stones(Player::x) | board.stones(Player::o));

    FutureNumbers::Signature signature;
    signature.fill(-1);
    for (const Player player : {Player::x, Player::o}) {
        const int side = index(player);
        if (owner == player) signature.back() = static_cast<std::int16_t>(side);
        tabulate_for(board, player);
        for (int cell = 0; cell < 9; ++cell) {
            if (!contains(facts.playable, cell)) continue;
            signature[2 * cell + side] = static_cast<std::int16_t>(tabulate(after(board, cell, player), futures));
        }
    }
    facts.future = futures.numbers.try_emplace(signature, futures.numbers.size() + 1).first->second;
    return facts.future;
}

void SmallBoards::tabulate_for(SmallBoard board, Player player) {
    Facts& facts = facts_[board.number()];
    const int side = index(player);
    bool is_winnable = board.owner() == player;
    facts.needs[side] = is_winnable ? 0 : unwinnable;
    unsigned threatening = 0;
    if (!board.owner()) {
        const Nine mine = board.stones(player);
        const Nine theirs = board.stones(opponent(player));
        is_winnable = has_line(mine | facts.playable);
        facts.winning[side] = completions[mine] & facts.playable;
        for (const Nine line : lines_of_nine) {
            if ((line & theirs) != 0) continue;
            const auto lacking = static_cast<std::uint8_t>(std::popcount<unsigned>(line & ~mine));
            facts.needs[side] = std::min(facts.needs[side], lacking);
            if (lacking == 2) threatening |= line & ~mine;
        }
        if (const Nine their_room = theirs | facts.playable; has_line(their_room))
            facts.spoiling[side] = (in_every_line[their_room] | facts.winning[side]) & facts.playable;
    }

    const auto flag = [](Status status, bool holds) { return (holds ? 1U : 0U) << static_cast<int>(status); };
    const unsigned statuses = flag(Status::won, board.owner() == player) | flag(Status::winnable, is_winnable) |
                              flag(Status::threatened, facts.winning[side] != 0) |
                              flag(Status::spoilable, facts.spoiling[side] != 0) |
                              flag(Status::open, facts.playable != 0);
    facts.statuses[side] = static_cast<std::uint8_t>(statuses);

    // A feature that is set costs time to learn, so the two usual statuses are given by their opposites.
    const unsigned unusual = statuses ^ (flag(Status::winnable, true) | flag(Status::open, true));
    const unsigned winning = facts.winning[side];
    threatening &= ~winning;
    const unsigned other = facts.playable & ~(winning | threatening);
    facts.features |= std::uint64_t{winning | threatening << 9 | other << 18 | unusual << 27} << 32 * side;
}

}  // namespace zermelo::games
