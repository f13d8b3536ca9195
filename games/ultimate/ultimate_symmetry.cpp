#include "line/line_board.hpp"
#include "topologies/grid.hpp"
#include "ultimate/ultimate_rules.hpp"
#include "zermelo/detail/board.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::games {
namespace {

// A symmetry of the 3×3 board acts on the large board and on every small one at once, since cells name boards.
class UltimateSymmetry final : public detail::Symmetry {
public:
    UltimateSymmetry(const UltimateRules& rules, const UltimateState& start) : rules_(&rules), start_(start) {
        const Grid grid(3, 3, Gluing::none, Gluing::none);
        const LineBoard square(detail::checked_board(grid, 3, "3×3"), {}, LineRule::normal, false);
        for (const Permutation& places : square.group->elements()) {
            Permutation cells(81);
            for (Move move = 0; move < 81; ++move) {
                cells[move] = static_cast<std::uint16_t>(ultimate_move(places[board_of(move)], places[cell_of(move)]));
            }
            if (fixes(cells, start)) elements_.push_back(std::move(cells));
        }
    }

    std::string order() const override { return std::to_string(elements_.size()); }

    Position representative(const Position& position) const override {
        if (elements_.size() == 1) return position;
        const auto state = position.as<UltimateState>();
        UltimateBoard least = static_cast<const UltimateBoard&>(state);
        for (const Permutation& element : elements_) {
            const UltimateBoard image = mapped(element, state);
            if (rules_->key(image) < rules_->key(least)) least = image;
        }
        return Position::of(rules_->state_of(least));
    }

    std::string stabiliser_order(const Position& position) const override {
        if (elements_.size() == 1) return "1";
        const auto state = position.as<UltimateState>();
        return std::to_string(
            std::ranges::count_if(elements_, [&](const auto& element) { return fixes(element, state); }));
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

    static UltimateBoard mapped(const Permutation& element, const UltimateBoard& position) {
        UltimateBoard image{.mover = position.mover};
        for (int board = 0; board < 9; ++board) {
            const int place = board_of(element[ultimate_move(board, 0)]);
            SmallBoard& small = image.boards[place];
            for (int cell = 0; cell < 9; ++cell) {
                const Move move = ultimate_move(board, cell);
                if (const auto stone = stone_on(position, move))
                    small = small.with_stone(cell_of(element[move]), *stone);
            }
            if (const auto owner = position.boards[board].owner()) small = small.with_owner(*owner);
            if (position.target == board) image.target = static_cast<std::uint8_t>(place);
        }
        return image;
    }

    bool fixes(const Permutation& element, const UltimateBoard& position) const {
        return rules_->key(mapped(element, position)) == rules_->key(position);
    }

    const UltimateRules* rules_;
    UltimateState start_;
    std::vector<Permutation> elements_;
};

}  // namespace

std::unique_ptr<detail::Symmetry> UltimateRules::symmetry(const Game& /*game*/, const State& start) const {
    return std::make_unique<UltimateSymmetry>(*this, start);
}

}  // namespace zermelo::games
