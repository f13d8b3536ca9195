#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "line/line_counts.hpp"
#include "line/line_sets.hpp"
#include "line/open_lines.hpp"

namespace zermelo::games {

// Looks for disjoint pairs of free cells that show that the attacker, who is to move, cannot win.
//
// The defender answers a stone in a pair by taking its partner, so the attacker completes no line that holds a whole
// pair (Hales and Jewett 1963). One pair may cover many lines. On the other cells the defender plays by the potential
// of the lines that are left, as if the attacker owned every paired cell; so that must be below a bound, which is ½.
// In misère the same pairs keep the defender from its own lines, under the bound of misere_move_generator.hpp.
//
// It needs the partner to be playable: not under gravity. It holds for Breaker, and under any ply limit.
//
// It is a tabu search (Glover 1986): each step covers one of the fullest lines by a new pair, and breaks up the pairs
// that are in its way. It begins with what is left of the board's paving, if that has one. A defender who is to move
// also has a *block*, which covers all the lines of one cell.
template <int Capacity, class Lines>
class Pairing {
public:
    using Cells = Bitboard<Capacity>;

    // `Lines` is a set of the open `lines`, by their places, and has room for all. They must outlive it. `paving` has
    // the cells of each pair in turn.
    Pairing(const OpenLines<Capacity>& lines, LineWeight bound, std::span<const std::uint16_t> paving);

    // With the attacker to move, or in misère with either side.
    bool find() { return find_within(lines_.gaps().count() / 4); }
    // The same, in at least so many steps.
    bool find_within(int steps) { return search(false, {}, steps, 500); }

    // With the defender to move, among `moves`.
    bool find_with_block(const Cells& moves);

    // After `find` has found nothing: looks for a block and pairs against the attacker's moves, the weakest first,
    // until it misses a few in a row. Each search goes on from the last, and so mostly takes a few steps. Calls
    // `on_found` with each move that it refutes.
    void refute(const Cells& attacks, const std::function<void(Cell)>& on_found);

    // After a success: the block if one is needed, and the cells of each pair in turn.
    std::optional<Cell> block() const { return block_ == nowhere ? std::nullopt : std::optional(block_); }
    std::vector<std::uint16_t> cells() const;

    // After a success in misère: the defender's move, which is the lightest of the `free` cells that are in no pair.
    Cell lightest(const Cells& free) const;

private:
    // Only so many of a line's free cells are used to stop it, which only overstates its danger.
    static constexpr int most_gaps = 7;
    // For so many steps, a new pair is broken up only if there is no other choice.
    static constexpr int tenure = 2;
    // A cell that is on no line. It stands for a missing partner or block, which saves branches.
    static constexpr Cell nowhere = Capacity;

    // A cell's part in the pairing. The block has no partner.
    struct Seat {
        Lines covered;
        Lines granted;  // all the cell's lines, if it is in use
        Cell partner = nowhere;
        int tabu_until = 0;
    };

    // Weighs lines by their *loose* gaps, which are in no pair. Unlike the potential, it only guides the search.
    struct Scale {
        std::array<Lines, 4> classes;  // with fewer than two, with two, three, and more

        int operator()(const Lines& lines) const { return weight_of(lines, classes, {35, 19, 6, 2}); }
    };

    struct Choice {
        Cell one;
        Cell other;  // `nowhere` for a block
    };

    Cells gaps_of(int line) const;
    Scale scale() const;
    // Sorts cells by the weight of their lines before any was paired.
    int key_of(Cell cell) const;
    // In units of the lightest line.
    int potential_of(const Lines& lines) const;

    void unpair(Cell cell);
    void pair(Choice choice);

    // After its `first` steps, it goes on for about `effort` over the least weight that it has left uncovered. `attack`
    // is a new stone of the attacker's.
    bool search(bool may_block, const Cells& attack, int first, int effort);
    // Its body, for `compiled_for`.
    bool take_steps(bool may_block, const Cells& attack, int first, int effort);

    // By chance, one of those with the fewest loose gaps, or any if all have more than three.
    int full_line(Lines lines);
    int tabu_cost(const Seat& seat) const;
    // A pair gains the lines that hold both its cells, and tightens those that hold one. To break up a pair loses the
    // lines that only it covers, and loosens those of the partner.
    Choice best_pair(const Cells& gaps, const Lines& uncovered, bool may_block);

    const OpenLines<Capacity>& lines_;
    int bound_;
    int patience_;  // a factor on the steps: where one pair can cover many lines, longer searches pay
    bool has_paving_;
    Lines all_;
    LineCounts<Lines> loose_gaps_;
    LineCounts<Lines> covers_;  // by pairs, and by the block
    Scale first_scale_;
    std::array<Lines, Capacity + 1> through_;  // by cell
    std::array<Seat, Capacity + 1> seats_;     // by cell
    Cell block_ = nowhere;
    int steps_ = 0;
    std::uint32_t random_ = 1;
};

// No grid has more lines, whatever its shape.
template <int Capacity>
inline constexpr std::size_t most_paired_lines = 8 * Capacity;

// It is large, and so stays out of its caller's frame.
template <int Capacity, class Lines>
[[gnu::noinline]] void with_pairing_over(auto& use, const auto&... arguments) {
    Pairing<Capacity, Lines> pairing(arguments...);
    use(pairing);
}

// Polyominoes put hundreds of lines on 33 to 128 cells, and their searches do little else than seek pairs. So these
// boards have more widths to choose from, and VectorLines too.
template <int Capacity>
inline constexpr bool is_crowded = Capacity == 64 || Capacity == 128;

// Takes the first of the widths that has room for the lines, or else the last.
template <int Capacity, int Width, int... Wider>
void with_pairing_of_width(auto& use, const OpenLines<Capacity>& lines, const auto&... arguments) {
    if constexpr (sizeof...(Wider) != 0) {
        if (lines.all().size() > Width) return with_pairing_of_width<Capacity, Wider...>(use, lines, arguments...);
    }
    if constexpr (is_crowded<Capacity> && (Width == 256 || Width == 512)) {
        if (has_vector_popcount()) return with_pairing_over<Capacity, VectorLines<Width>>(use, lines, arguments...);
    }
    with_pairing_over<Capacity, Bitboard<Width>>(use, lines, arguments...);
}

// Calls `use` with a Pairing that is just wide enough, since its time grows with its width.
template <int Capacity>
void with_pairing(const OpenLines<Capacity>& lines, LineWeight bound, std::span<const std::uint16_t> paving, auto use) {
    constexpr int narrow = std::max(Capacity, 64);
    constexpr int widest = most_paired_lines<Capacity>;
    constexpr int wide = is_crowded<Capacity> ? 4 * narrow : widest;
    with_pairing_of_width<Capacity, narrow, 2 * narrow, wide, widest>(use, lines, bound, paving);
}

// A *paving* is a pairing of the empty board. It is sought only once, and so far harder than any other: for up to about
// a second on the largest boards. Empty if none is found.
template <int Capacity>
std::span<const std::uint16_t> paving_of(const LineTable<Capacity>& table) {
    return table.paving().get([&] {
        const OpenLines<Capacity> lines(table, {}, Player::x);
        const int cells = lines.gaps().count();
        std::vector<std::uint16_t> paving;
        // The lines that the pairs cannot all cover must be few.
        const bool may_cover = 8 * std::ssize(lines.all()) <= 5 * cells * table.overlap();
        if (!may_cover || lines.wins().any() || lines.all().size() > most_paired_lines<Capacity>) return paving;
        with_pairing(lines, whole_line / 2, {}, [&](auto& pairing) {
            if (pairing.find_within(std::min(cells * cells / 4, 32 * cells))) paving = pairing.cells();
        });
        return paving;
    });
}

// Calls `use` with a Pairing, unless there is so much potential that a search would hardly ever succeed. In 32nds, that
// is the `allowance`, and one for each cell. It is two for a cell where lines overlap widely, and there is no limit
// where there is a paving to begin with.
template <int Capacity>
void with_promising_pairing(const OpenLines<Capacity>& lines, LineWeight bound, int allowance, auto use) {
    if (lines.wins().any() || lines.all().size() > most_paired_lines<Capacity>) return;
    const std::span<const std::uint16_t> paving = paving_of(lines.table());
    const int most = allowance + (lines.table().overlaps_widely() ? 2 : 1) * lines.gaps().count();
    if (32 * lines.potential() <= whole_line * most || !paving.empty()) with_pairing(lines, bound, paving, use);
}

}  // namespace zermelo::games
