#pragma once

#include <algorithm>

#include "walk.hpp"

namespace zermelo::checker {

// Plays the prover's side of a claim that a walk has just checked, and walks again each part that play comes
// to cite. No verdict depends on this.
template <class PlainRules>
class Strategy {
public:
    using State = typename PlainRules::State;

    Strategy(const PlainRules& rules, const Walk<PlainRules>& walk, Claim claim, const Request& request)
        : rules_(rules),
          request_(request),
          walk_(&walk),
          state_(walk.start()),
          image_(state_),
          entry_(state_),
          claim_(claim) {
        return_to_proof();
    }

    // Empty unless the prover is to move, and the claim is still open.
    std::optional<Code> choice() const {
        if (rules_.outcome(state_) || claim_.plies <= 0 || state_.mover != claim_.prover()) return std::nullopt;
        const Codes moves = rules_.moves(state_);
        for (const Code move : moves) {
            if (walk_->ends_well(state_, move, claim_)) return move;
        }
        if constexpr (Walk<PlainRules>::cites_hooks) return choice_by_hooks(moves);
        const auto own_move = [&](Code image) {
            return *std::ranges::find(moves, image, [&](Code move) { return image_of(move); });
        };
        if (witness_.kind == Step::zones) return own_move(walk_->move_by_zones(entry_, since_entry_));
        if (const auto* shown = walk_->find(image_, claim_)) return own_move(shown->move);
        if (witness_.kind == Step::sequence) return own_move(witness_.cells.front());
        return std::ranges::min(moves, {},
                                [&](Code move) { return rules_.risk(witness_, image_, claim_, image_of(move)); });
    }

    void play(Code move) {
        if (witness_.kind == Step::sequence && state_.mover == claim_.prover() && !witness_.cells.empty())
            witness_.cells.erase(witness_.cells.begin());
        state_ = rules_.play(state_, move);
        image_ = rules_.play(image_, image_of(move));
        if (claim_.plies > 0) claim_ = claim_.next();
        if (witness_.kind == Step::zones) return since_entry_.push_back(image_of(move));
        return_to_proof();
    }

private:
    // A key may stand for other positions, so a stored move is no help. Empty where a hook knows the winner, but no
    // move.
    std::optional<Code> choice_by_hooks(const Codes& moves) const {
        for (const Code move : moves) {
            const State next = rules_.play(state_, move);
            if (walk_->find(next, claim_.next()) != nullptr || walk_->find_citation(next, claim_.next()) != nullptr)
                return move;
        }
        return rules_.cite(state_, claim_).success;
    }

    Code image_of(Code move) const {
        for (const CellMap& images : taken_) move = rules_.mapped_move(move, images);
        return move;
    }

    void return_to_proof() {
        for (return_to_part(); citation_; return_to_part()) go_to(*std::exchange(citation_, std::nullopt));
    }

    // If no symmetry leads to a position of the part, a witness holds, or the game is about to end.
    void return_to_part() {
        if (take_up(image_, nullptr)) return;
        for (const CellMap& images : walk_->symmetries()) {
            if (take_up(rules_.mapped(image_, images), &images)) return;
        }
    }

    bool take_up(const State& image, const CellMap* symmetry) {
        const bool is_known = walk_->find(image, claim_) != nullptr;
        const Citation* citation = is_known ? nullptr : walk_->find_citation(image, claim_);
        const Witness* witness = is_known ? nullptr : walk_->find_witness(image);
        if (!is_known && citation == nullptr && witness == nullptr) return false;
        if (symmetry != nullptr) taken_.push_back(*symmetry);
        image_ = entry_ = image;
        witness_ = witness != nullptr && citation == nullptr ? *witness : Witness{};
        if (citation != nullptr) citation_ = *citation;
        return true;
    }

    void go_to(const Citation& citation) {
        cited_walk_.reset();
        cited_part_ = request_.open_again(citation.part);
        walk_ = &cited_walk_.emplace(rules_, *cited_part_, request_);
        for (const Claim claim : cited_part_->header.claims) {
            cited_walk_->check(claim);
            if (walk_->shows(citation.lemma)) return;
        }
        throw Rejection(fmt::format("a lemma is cited that part {} does not show.", citation.part + 1));
    }

    const PlainRules& rules_;
    const Request& request_;
    const Walk<PlainRules>* walk_;
    std::optional<Citation> citation_;  // that is yet to be followed
    std::unique_ptr<proof::Part> cited_part_;
    std::optional<Walk<PlainRules>> cited_walk_;
    State state_;
    State image_;  // the same position, as the proof has it
    State entry_;  // the image at which the proof has entered zones, if it has
    std::vector<Code> since_entry_;
    std::vector<CellMap> taken_;  // the symmetries from the one to the other
    Claim claim_;
    Witness witness_;  // what is left of the one by which play has left the proof, if that lists cells
};

// The request's moves are legal.
template <class PlainRules>
Advice follow(const PlainRules& rules, const Walk<PlainRules>& walk, Claim claim, const Request& request) {
    const std::span<const Code> moves = request.moves.value();
    Strategy<PlainRules> strategy(rules, walk, claim, request);
    Advice advice{0, strategy.choice()};
    while (advice.followed < moves.size() && advice.move.value_or(moves[advice.followed]) == moves[advice.followed]) {
        strategy.play(moves[advice.followed++]);
        advice.move = strategy.choice();
    }
    return advice;
}

}  // namespace zermelo::checker
