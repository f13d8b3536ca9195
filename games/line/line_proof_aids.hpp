#pragma once

#include <xxhash.h>

#include <deque>
#include <span>
#include <unordered_map>

#include "line/line_symmetry.hpp"
#include "line/line_techniques.hpp"
#include "zermelo/detail/proof_aids.hpp"

namespace zermelo::games {

// The witnesses for the techniques of line games. A proof numbers the cells as users do, even under gravity.
template <class Rules, int Capacity>
class LineProofAids final : public detail::ProofAids {
public:
    using State = LineState<Capacity>;
    using Cells = Bitboard<Capacity>;

    // They must outlive it.
    LineProofAids(const Rules& rules, const LineBoard& board, std::span<const Cells> lines)
        : rules_(rules), board_(board), lines_(lines), unblocked_(lines.begin(), lines.end()) {}

    void begin(proof::Claim claim, std::size_t memory) override {
        prover_ = claim.prover();
        memory_ = memory;
        firsts_.clear();
        unlisted_.clear();
    }

    proof::Code code_of(Move move) const override { return board_.shown_cell[move]; }

    Shortcut shortcut(const Position& position, proof::Claim claim) override {
        const auto state = position.as<State>();
        if (const std::optional<proof::Step> step = witness(state, claim)) return {.step = *step, .is_brief = true};
        if (board_.rule == LineRule::misere) return {};
        const bool prover_moves = state.mover == claim.prover();
        if (const Cells wins = winning_cells(state, claim.prover()); wins.any())
            return {prover_moves ? proof::Step::move : proof::Step::threat, wins.first(), prover_moves};
        if (!prover_moves) return {};
        const Cells blocks = winning_cells(state, opponent(claim.prover()));
        return blocks.any() ? Shortcut{proof::Step::move, blocks.first()} : Shortcut{};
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
        images.resize(board_.cells());
        for (Cell cell = 0; cell < board_.cells(); ++cell)
            images[code_of(cell)] = static_cast<std::uint16_t>(code_of(onto_[cell]));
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

    // The replies to one position have the same blockers, so the list is kept.
    std::span<const Cells> lines_without(const Cells& blockers) {
        if (blockers != blockers_) {
            blockers_ = blockers;
            unblocked_count_ = 0;
            for (const Cells& line : lines_) {
                unblocked_[unblocked_count_] = line;
                unblocked_count_ += (line & blockers).any() ? 0 : 1;
            }
        }
        return {unblocked_.data(), unblocked_count_};
    }

    std::optional<proof::Step> witness(const State& state, proof::Claim claim) {
        if (!lines_count_for(claim.attacker, board_.rule)) {
            // Breaker wins exactly when Maker never does, and only as the last cell is filled.
            if (claim.plies < state.free_cells) return proof::Step::no_line;
            claim = {Player::x, !claim.wins};
        }
        if (claim.wins) return std::nullopt;
        const bool is_misere = board_.rule == LineRule::misere;
        const bool has_potential = !is_misere && !board_.gravity;
        const Player builder = is_misere ? opponent(claim.attacker) : claim.attacker;
        const int reach = stones_left(claim.plies, state.free_cells, state.mover == builder);
        const LineWeight bound = !has_potential ? 1 : whole_line >> (state.mover == builder ? 1 : 0);
        const Cells missing = ~state.of(builder);
        LineWeight potential = 0;
        for (const Cells& line : lines_without(state.of(opponent(builder)))) {
            const int needed = (line & missing).count();
            potential += needed <= reach ? weight_of_line(needed) : 0;
            if (potential >= bound) return std::nullopt;
        }
        return potential == 0 ? proof::Step::no_line : proof::Step::potential;
    }

    Cells winning_cells(const State& state, Player player) const {
        Cells cells;
        if (!lines_count_for(player, board_.rule)) return cells;
        const Cells missing = ~state.of(player);
        for (const Cells& line : lines_) {
            const Cells gaps = line & missing;
            cells = cells | (gaps.count() == 1 ? gaps : Cells());
        }
        return cells & rules_.playable(state);
    }

    const Rules& rules_;
    const LineBoard& board_;
    std::span<const Cells> lines_;
    Cells blockers_;
    std::vector<Cells> unblocked_;
    std::size_t unblocked_count_ = lines_.size();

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
