#include <set>

#include "ultimate/ultimate_rules.hpp"
#include "zermelo/detail/proof_aids.hpp"

namespace zermelo::games {
namespace {

class UltimateProofAids final : public detail::ProofAids {
public:
    explicit UltimateProofAids(const UltimateRules& rules) : rules_(rules) {}

    Shortcut shortcut(const Position& position, proof::Claim claim) override {
        const auto state = position.as<UltimateState>();
        const UltimateTactics tactics = rules_.tactics({claim.attacker, claim.plies});
        if (!claim.wins && !tactics.may_still_win(state)) return {.step = proof::Step::no_line, .is_brief = true};
        if (!claim.wins && tactics.is_too_slow(state)) return {.step = proof::Step::potential, .is_brief = true};
        if (state.mover != claim.prover()) return {};
        std::optional<Move> move = tactics.finishing_move(state);
        if (!move) move = tactics.trapping_move(state);
        return move ? Shortcut{proof::Step::move, *move, true} : Shortcut{};
    }

    // The first of some symmetric openings stands for them all.
    bool to_representative(Position& position, proof::CellMap& images) override {
        const auto state = position.as<UltimateState>();
        if (!UltimateRules::is_opening(state)) return false;
        for (int symmetry = 1; symmetry < UltimateRules::symmetries().order; ++symmetry) {
            const UltimateState image = rules_.image(state, symmetry);
            if (rules_.key(image) == rules_.key(state) || !openings_.contains(rules_.key(image))) continue;
            position = Position::of(image);
            images = UltimateRules::image_of_moves(symmetry);
            return true;
        }
        openings_.insert(rules_.key(state));
        return false;
    }

    // Of a closed board, only the owner counts. It is written as a board that play cannot reach.
    void merge(const Position& position, AnyKey& key) const override {
        UltimateBoard plain = position.as<UltimateState>();
        for (SmallBoard& small : plain.boards) {
            if (rules_.small_boards()[small].playable != 0) continue;
            const std::optional<Player> owner = small.owner();
            small = owner ? SmallBoard().with_owner(*owner) : drawn;
        }
        std::ranges::copy(rules_.key(plain), key.begin());
    }

private:
    static constexpr SmallBoard drawn = [] {
        SmallBoard full;
        for (int cell = 0; cell < 9; ++cell) full = full.with_stone(cell, Player::x);
        return full;
    }();

    const UltimateRules& rules_;
    std::set<Key<3>> openings_;
};

}  // namespace

std::unique_ptr<detail::ProofAids> UltimateRules::proof_aids() const {
    return std::make_unique<UltimateProofAids>(*this);
}

}  // namespace zermelo::games
