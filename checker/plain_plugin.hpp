#pragma once

#include <algorithm>

#include "plain_rules.hpp"
#include "zermelo/detail/knowledge.hpp"

namespace zermelo::checker {

struct PluginPosition {
    Position position;
    Player mover;
};

// A plugin's basic rules, which are trusted, and none of its hooks. Its keys have at most `Words`.
template <std::size_t Words>
class PlainPlugin : public PlainDefaults<PluginPosition> {
public:
    explicit PlainPlugin(const Game& game) : game_(game), aids_(game.knowledge().proof_aids()) {}

    // Only a proof that cites hooks trusts this, as `meets` refuses each draw that it denies.
    bool allows_draws() const { return game_.allows_draws(); }
    bool meets(const State& end, Outcome outcome, Claim claim) const {
        return game_.verdict_at_end(end.position, outcome, claim.question()) == verdict_of(claim.wins);
    }

    State read(std::string_view text, Player mover) const { return state_of(game_.read_position(text, mover)); }

    Key<Words> key(const State& state) const { return shortened(game_.key(state.position)); }

    std::optional<Outcome> outcome(const State& state) const { return game_.outcome(state.position); }

    Codes moves(const State& state) const {
        game_.moves(state.position, moves_);
        Codes codes;
        for (const Move move : moves_) codes.push_back(aids_->code_of(move));
        return codes;
    }

    bool is_legal(const State& state, Code move) const { return std::ranges::count(moves(state), move) != 0; }
    State play(const State& state, Code move) const {
        return state_of(game_.play(state.position, aids_->move_of(move, state.position)));
    }

    State state_of(const Position& position) const { return {position, game_.to_move(position)}; }

protected:
    static Key<Words> shortened(const AnyKey& key) {
        Key<Words> words;
        std::copy_n(key.begin(), Words, words.begin());
        return words;
    }

    const Game& game_;
    std::shared_ptr<const detail::ProofAids> aids_;  // only to number the moves

private:
    mutable std::vector<Move> moves_;
};

// The same, with the hooks of the techniques that a proof asks to have trusted.
template <std::size_t Words>
class TrustedPlugin : public PlainPlugin<Words> {
public:
    using PlainPlugin<Words>::key;

    // What the hooks say of an unfinished position.
    struct Hooked {
        std::optional<Code> success;  // a move by which the mover succeeds
        Codes open;                   // in ascending order; without a success, all other moves fail
    };

    TrustedPlugin(const Game& game, Switches trusted) : PlainPlugin<Words>(game), trusted_(trusted) {}

    Key<Words> key(const PluginPosition& state, Claim claim) const {
        return this->shortened(this->game_.knowledge().search_key(state.position, claim.question(trusted_)));
    }

    Hooked cite(const PluginPosition& state, Claim claim) const {
        this->game_.knowledge().expand(state.position, claim.question(trusted_), expansion_);
        std::ranges::sort(expansion_.children, {}, &detail::Child<AnyKey>::move);
        Hooked hooked;
        for (const detail::Child<AnyKey>& child : expansion_.children) {
            const Code move = this->aids_->code_of(child.move);
            if (!child.numbers.solved()) hooked.open.push_back(move);
            if (child.numbers.verdict() == verdict_of(state.mover == claim.attacker)) hooked.success = move;
        }
        return hooked;
    }

private:
    Switches trusted_;
    mutable detail::Expansion<AnyKey> expansion_;
};

}  // namespace zermelo::checker
