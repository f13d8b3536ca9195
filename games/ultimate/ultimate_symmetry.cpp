#include "symmetry/listed_group.hpp"
#include "ultimate/ultimate_rules.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::games {
namespace {

class UltimateSymmetry final : public detail::Symmetry {
public:
    UltimateSymmetry(const UltimateRules& rules, const UltimateState& start) : rules_(&rules), start_(start) {
        for (int symmetry = 0; symmetry < UltimateRules::symmetries().order; ++symmetry) {
            if (!fixes(symmetry, start)) continue;
            symmetries_.push_back(symmetry);
            elements_.push_back(UltimateRules::image_of_moves(symmetry));
        }
    }

    std::string order() const override { return std::to_string(elements_.size()); }

    Position representative(const Position& position) const override {
        if (elements_.size() == 1) return position;
        const auto state = position.as<UltimateState>();
        UltimateState least = state;
        for (const int symmetry : symmetries_) {
            const UltimateState image = rules_->image(state, symmetry);
            if (rules_->key(image) < rules_->key(least)) least = image;
        }
        return Position::of(least);
    }

    std::string stabiliser_order(const Position& position) const override {
        if (elements_.size() == 1) return "1";
        const auto state = position.as<UltimateState>();
        return std::to_string(std::ranges::count_if(symmetries_, [&](int symmetry) { return fixes(symmetry, state); }));
    }

    void keep_leading(const Position& position, std::vector<Move>& moves) const override {
        const auto state = position.as<UltimateState>();
        std::vector<Cell> played;
        for (Move move = 0; move < 81; ++move) {
            if (stone_on(state, move) != stone_on(start_, move)) played.push_back(move);
        }
        keep_leading_cells(elements_, played, moves);
    }

private:
    static std::optional<Player> stone_on(const UltimateBoard& position, Move move) {
        return position.boards[board_of(move)].stone(cell_of(move));
    }

    bool fixes(int symmetry, const UltimateState& state) const {
        return rules_->key(rules_->image(state, symmetry)) == rules_->key(state);
    }

    const UltimateRules* rules_;
    UltimateState start_;
    std::vector<int> symmetries_;        // those that fix the start
    std::vector<Permutation> elements_;  // the same, as they act on moves
};

}  // namespace

UltimateState UltimateRules::image(const State& state, int symmetry) const {
    const std::array<int, 9>& places = square_symmetries[symmetry];
    UltimateBoard image{.mover = state.mover};
    for (int board = 0; board < 9; ++board) {
        if (state.target == board) image.target = static_cast<std::uint8_t>(places[board]);
        if (state.boards[board].is_empty()) continue;
        SmallBoard& small = image.boards[places[board]];
        for (int cell = 0; cell < 9; ++cell) {
            if (const auto stone = state.boards[board].stone(cell)) small = small.with_stone(places[cell], *stone);
        }
        if (const auto owner = state.boards[board].owner()) small = small.with_owner(*owner);
    }
    return state_of(image);
}

std::vector<std::uint16_t> UltimateRules::image_of_moves(int symmetry) {
    const std::array<int, 9>& places = square_symmetries[symmetry];
    Permutation moves(81);
    for (Move move = 0; move < 81; ++move)
        moves[move] = static_cast<std::uint16_t>(ultimate_move(places[board_of(move)], places[cell_of(move)]));
    return moves;
}

std::unique_ptr<detail::Symmetry> UltimateRules::symmetry(const Game& /*game*/, const State& start) const {
    return std::make_unique<UltimateSymmetry>(*this, start);
}

}  // namespace zermelo::games
