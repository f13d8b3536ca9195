#include "graph/perft.hpp"

#include "graph/key_map.hpp"

namespace zermelo::solvers {
namespace {

class Perft {
public:
    Perft(Traversal& traversal, int plies, std::size_t memory)
        : traversal_(traversal), plies_(plies), counts_(memory, traversal.game().key_words() + 1), moves_(plies) {}

    BigCount count(const Position& position, std::size_t depth) {
        // So near the end, counting is cheaper than looking up.
        if (plies_ - depth <= 2) return count_plainly(position, depth);

        AnyKey key = traversal_.class_key(position);
        key[traversal_.game().key_words()] = depth;
        if (const BigCount* known = counts_.find(key)) return *known;
        BigCount sequences;
        traversal_.expand(position, moves_[depth]);
        for (const Move move : moves_[depth]) sequences += count(traversal_.game().play(position, move), depth + 1);
        counts_.add(key, sequences);
        return sequences;
    }

private:
    std::uint64_t count_plainly(const Position& position, std::size_t depth) {
        if (depth == plies_) return 1;
        traversal_.expand(position, moves_[depth]);
        if (depth + 1 == plies_) return moves_[depth].size();
        std::uint64_t sequences = 0;
        for (const Move move : moves_[depth])
            sequences += count_plainly(traversal_.game().play(position, move), depth + 1);
        return sequences;
    }

    Traversal& traversal_;
    std::size_t plies_;
    KeyMap<BigCount> counts_;               // by class and depth
    std::vector<std::vector<Move>> moves_;  // by depth
};

}  // namespace

BigCount perft(Traversal& traversal, int plies, std::size_t memory) {
    return Perft(traversal, plies, memory).count(traversal.start(), 0);
}

}  // namespace zermelo::solvers
