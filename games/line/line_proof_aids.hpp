#pragma once

#include <xxhash.h>

#include <deque>
#include <unordered_map>

#include "line/line_shortcuts.hpp"
#include "line/line_symmetry.hpp"

namespace zermelo::games {

// The shortcuts and symmetries of line games. A proof numbers the cells as users do, even under gravity.
template <class Rules, int Capacity>
class LineProofAids final : public detail::ProofAids {
public:
    using State = LineState<Capacity>;

    // They must outlive it.
    LineProofAids(const Rules& rules, const LineBoard& board, const LineTable<Capacity>& table,
                  const GravityMoveGenerator<Capacity>& gravity)
        : rules_(rules), board_(board), shortcuts_(board, table, gravity) {}

    void begin(proof::Claim claim, std::size_t memory) override {
        prover_ = claim.prover();
        memory_ = memory;
        shortcuts_.clear();
        firsts_.clear();
        unlisted_.clear();
    }

    proof::Code code_of(Move move) const override { return board_.shown_cell[move]; }

    Shortcut shortcut(const Position& position, proof::Claim claim) override {
        return shortcuts_.at_sight(position.as<State>(), claim);
    }

    Shortcut costly_shortcut(const Position& position, proof::Claim claim) override {
        return shortcuts_.by_search(position.as<State>(), claim);
    }

    // The first that is met stands for its class. That is mostly the one that the search met first too, and so the one
    // whose later positions, which it does not merge, are in its table.
    bool to_representative(Position& position, proof::CellMap& images) override {
        auto state = position.as<State>();
        if (!board_.symmetries || !rules_.is_opening(state)) return false;
        // nauty is slow, and symmetric positions arise as the replies to one position.
        if (!board_.group && state.mover != prover_) return false;
        const Permutation& to_least = least_element(state.stones);
        const Stones<Capacity> least = mapped(state.stones, to_least);
        const Permutation* first_to_least = first_met(least, to_least);

        // Where there was no room to note the first, the least stands for the class.
        onto_ = to_least;
        if (first_to_least != nullptr) {
            if (*first_to_least == to_least) return false;
            inverse_.resize(onto_.size());
            for (Cell cell = 0; cell < board_.cells(); ++cell)
                inverse_[(*first_to_least)[cell]] = static_cast<std::uint16_t>(cell);
            for (std::uint16_t& image : onto_) image = inverse_[image];
        }
        const Stones<Capacity> image = mapped(state.stones, onto_);
        if (image == state.stones) return false;
        state.stones = image;
        position = Position::of(state);
        images = board_.as_shown(onto_);
        return true;
    }

private:
    static Stones<Capacity> mapped(const Stones<Capacity>& stones, const Permutation& element) {
        return {stones[0].mapped(element), stones[1].mapped(element)};
    }

    const Permutation& least_element(const Stones<Capacity>& stones) {
        if (board_.group) return *least_image(*board_.group, stones).element;
        if (!canoniser_) canoniser_.emplace(board_.hypergraph, Colours(board_.cells()));
        return found_ = canoniser_->to_representative(colours_of(board_, stones));
    }

    // The element that took the first of a class to `least`. If two classes shared a hash, it would still be a
    // symmetry.
    const Permutation* first_met(const Stones<Capacity>& least, const Permutation& element) {
        const std::uint64_t hash = XXH3_64bits(&least, sizeof least);
        if (const auto found = firsts_.find(hash); found != firsts_.end()) return found->second;
        const std::size_t bytes = 56 + (board_.group ? 0 : 48 + 2 * element.size());
        if (memory_ < bytes) return nullptr;
        memory_ -= bytes;
        return firsts_[hash] = board_.group ? &element : &unlisted_.emplace_back(element);
    }

    const Rules& rules_;
    const LineBoard& board_;
    LineShortcuts<Capacity> shortcuts_;

    Player prover_ = Player::x;
    std::size_t memory_ = 0;  // what is left for these two
    std::unordered_map<std::uint64_t, const Permutation*> firsts_;
    std::deque<Permutation> unlisted_;
    std::optional<Canoniser> canoniser_;  // for a group that is too large to list
    Permutation found_;
    Permutation inverse_;
    Permutation onto_;
};

}  // namespace zermelo::games
