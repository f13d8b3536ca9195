#pragma once

#include <memory>
#include <span>

#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/game.hpp"
#include "zermelo/detail/hooks.hpp"
#include "zermelo/detail/proof_aids.hpp"
#include "zermelo/detail/ranking.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo {

// What a game knows beyond its rules, with which searches, counts and proofs save work.
class Knowledge {
public:
    // Required, for searches: the hooks of rules.hpp, behind one call for each expanded position. A game without
    // techniques gives its identity key and all its legal moves.
    virtual std::span<const Technique> techniques() const = 0;
    virtual std::size_t search_key_words(Switches switches) const = 0;
    virtual AnyKey search_key(const Position& position, Question question) const = 0;
    virtual void expand(const Position& position, Question question, detail::Expansion<AnyKey>& expansion) const = 0;

    // The game's, as far as its techniques are on.
    QuestionFraming framing(const Position& position, Question question) const {
        const QuestionFraming offered = offered_framing(position, question);
        if (!question.is_scored && (detail::hooks_of(techniques(), question.switches) & framing_hook) != 0)
            return offered;
        return {question.plies, false, offered.quick_plies};
    }

    // The rest is optional, and the defaults know nothing.

    // For the tactical policy: the moves onto a cell where the opponent could complete a line. Without them, the
    // policy looks two plies ahead.
    virtual std::optional<std::vector<Move>> blocking_moves(const Position& /*position*/) const { return std::nullopt; }
    // For counts: the symmetries that leave `start` as it is, or null if the game knows none.
    virtual std::unique_ptr<detail::Symmetry> symmetry(const Position& /*start*/) const { return nullptr; }
    // Whether play can return to a position. Empty if the game does not say.
    virtual std::optional<bool> has_cycles() const { return std::nullopt; }
    // For tables: ranks for all that follows from `start`, up to the images that its symmetry lists. Null without any.
    virtual std::unique_ptr<detail::Ranking> ranking(const Position& /*start*/) const { return nullptr; }
    // For the prover. Never null, and the game must outlive it.
    virtual std::unique_ptr<detail::ProofAids> proof_aids() const { return std::make_unique<detail::ProofAids>(); }

protected:
    ~Knowledge() = default;

    virtual QuestionFraming offered_framing(const Position& /*position*/, Question question) const {
        return {question.plies};
    }
};

}  // namespace zermelo
