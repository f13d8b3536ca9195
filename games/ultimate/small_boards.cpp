#include "ultimate/small_boards.hpp"

#include <xxhash.h>

#include <bit>
#include <stdexcept>
#include <unordered_map>

namespace zermelo::games {

// Numbers the futures as they are found. One is the futures after each side's stone on each cell, then the owner.
struct SmallBoards::FutureNumbers {
    using Signature = std::array<std::int16_t, 19>;
    struct Hash {
        std::size_t operator()(const Signature& signature) const { return XXH3_64bits(&signature, sizeof signature); }
    };

    std::unordered_map<Signature, std::uint16_t, Hash> numbers{future_limit};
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
    tabulate({}, {}, futures);
    if (futures.numbers.size() >= future_limit) throw std::logic_error("too many futures for the search key");
}

// Fills in the facts of `board` and of all that follow from it.
void SmallBoards::tabulate(SmallBoard board, Stones stones, FutureNumbers& futures) {
    Facts& facts = facts_[board.number()];
    const std::optional<Player> owner = board.owner();
    if (!owner || !closes_when_won_) facts.playable = all_nine & ~(stones[0] | stones[1]);

    FutureNumbers::Signature signature;
    signature.fill(-1);
    for (const Player player : {Player::x, Player::o}) {
        const int side = index(player);
        if (owner == player) signature.back() = static_cast<std::int16_t>(side);
        tabulate_for(board, stones, player);
        for (unsigned cells = facts.playable; cells != 0; cells &= cells - 1) {
            const int cell = std::countr_zero(cells);
            const SmallBoard next = after(board, cell, player);
            Stones more = stones;
            more[side] |= only(cell);
            if (!facts_[next.number()].is_known()) tabulate(next, more, futures);
            signature[2 * cell + side] = static_cast<std::int16_t>(facts_[next.number()].future);
        }
    }
    facts.future = futures.numbers.try_emplace(signature, futures.numbers.size() + 1).first->second;
}

void SmallBoards::tabulate_for(SmallBoard board, Stones stones, Player player) {
    Facts& facts = facts_[board.number()];
    const int side = index(player);
    bool is_winnable = board.owner() == player;
    facts.needs[side] = is_winnable ? 0 : unwinnable;
    unsigned threatening = 0;
    if (!board.owner()) {
        const Nine mine = stones[side];
        const Nine theirs = stones[1 - side];
        is_winnable = has_line(mine | facts.playable);
        facts.winning[side] = completions[mine] & facts.playable;
        for (unsigned lines = lines_within[all_nine & ~theirs]; lines != 0; lines &= lines - 1) {
            const Nine line = lines_of_nine[std::countr_zero(lines)];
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
                              flag(Status::spoilable, facts.spoiling[side] != 0);
    for (int status = 0; status < 4; ++status)
        facts.statuses |= std::uint64_t{statuses >> status & 1U} << (16 * status + side);

    // A feature that is set costs time to learn, so it says that the board is not winnable, and that it is closed.
    const unsigned unusual = (statuses ^ flag(Status::winnable, true)) | (facts.playable == 0 ? 16U : 0U);
    const unsigned winning = facts.winning[side];
    threatening &= ~winning;
    const unsigned other = facts.playable & ~(winning | threatening);
    facts.features |= std::uint64_t{winning | threatening << 9 | other << 18 | unusual << 27} << 32 * side;
}

}  // namespace zermelo::games
