#include "line/pairing.hpp"

#include <limits>

namespace zermelo::games {

// Among so many instances, g++ would soon stop inlining.
template <int Capacity, class Lines>
[[gnu::flatten]] Pairing<Capacity, Lines>::Pairing(const OpenLines<Capacity>& lines, LineWeight bound,
                                                   std::span<const std::uint16_t> paving)
    : lines_(lines),
      bound_(static_cast<int>(bound >> (line_weight_bits - most_gaps))),
      patience_(std::max(lines.table().overlap() / 3, 1)),
      has_paving_(!paving.empty()) {
    int number = 0;
    for (const auto open : lines.all()) {
        const Lines line = Lines::of(number);
        loose_gaps_.assign(line, std::min(open.needed, most_gaps));
        all_ |= line;
        if (open.needed <= most_gaps) {
            for (const Cell cell : lines.cells_of(open)) through_[cell] |= line;
        } else {
            gaps_of(number).for_each([&](Cell cell) { through_[cell] |= line; });
        }
        ++number;
    }
    first_scale_ = scale();
    for (std::size_t i = 0; i < paving.size(); i += 2) {
        if (lines.gaps().has(paving[i]) && lines.gaps().has(paving[i + 1])) pair({paving[i], paving[i + 1]});
    }
}

template <int Capacity, class Lines>
bool Pairing<Capacity, Lines>::find_with_block(const Cells& moves) {
    int heaviest = 0;
    moves.for_each([&](Cell cell) { heaviest = std::max(heaviest, key_of(cell)); });
    if (heaviest >= Capacity && !has_paving_) pair({heaviest % Capacity, nowhere});
    return search(true, {}, lines_.gaps().count() / 2, 800);
}

template <int Capacity, class Lines>
[[gnu::flatten]] void Pairing<Capacity, Lines>::refute(const Cells& attacks,
                                                       const std::function<void(Cell)>& on_found) {
    constexpr int most_misses = 3;
    std::array<int, Capacity> keys;
    auto end = keys.begin();
    attacks.for_each([&](Cell cell) { *end++ = key_of(cell); });
    std::sort(keys.begin(), end);
    const auto is_unused = [&](int key) { return !seats_[key % Capacity].granted.any(); };
    int misses = 0;
    for (auto next = keys.begin(); next != end && misses < most_misses; ++next) {
        // A stone outside the last pairing disturbs it the least.
        if (const auto unused = std::find_if(next, end, is_unused); misses == 0 && unused != end)
            std::rotate(next, unused, unused + 1);
        const Cell attack = *next % Capacity;
        unpair(attack);
        loose_gaps_.lower(through_[attack]);
        const bool is_found = search(true, Cells::of(attack), 1, 3000);
        if (is_found) on_found(attack);
        misses = is_found ? 0 : misses + 1;
        loose_gaps_.raise(through_[attack]);
    }
}

template <int Capacity, class Lines>
std::vector<std::uint16_t> Pairing<Capacity, Lines>::cells() const {
    std::vector<std::uint16_t> cells;
    lines_.gaps().for_each([&](Cell cell) {
        const Cell partner = seats_[cell].partner;
        if (partner < cell)
            cells.insert(cells.end(), {static_cast<std::uint16_t>(partner), static_cast<std::uint16_t>(cell)});
    });
    return cells;
}

template <int Capacity, class Lines>
Cell Pairing<Capacity, Lines>::lightest(const Cells& free) const {
    std::pair least{std::numeric_limits<int>::max(), free.first()};
    free.for_each([&](Cell cell) {
        if (seats_[cell].partner == nowhere)
            least = std::min(least, {potential_of(through_[cell] & covers_.at(0)), cell});
    });
    return least.second;
}

template <int Capacity, class Lines>
auto Pairing<Capacity, Lines>::gaps_of(int line) const -> Cells {
    const auto open = lines_.all()[line];
    Cells gaps = lines_.gaps(open);
    for (int left = open.needed; left > most_gaps; --left) gaps &= ~Cells::of(gaps.first());
    return gaps;
}

template <int Capacity, class Lines>
auto Pairing<Capacity, Lines>::scale() const -> Scale {
    return {loose_gaps_.at(0) | loose_gaps_.at(1), loose_gaps_.at(2), loose_gaps_.at(3), loose_gaps_.above_three()};
}

template <int Capacity, class Lines>
int Pairing<Capacity, Lines>::key_of(Cell cell) const {
    return first_scale_(through_[cell]) * Capacity + cell;
}

template <int Capacity, class Lines>
int Pairing<Capacity, Lines>::potential_of(const Lines& lines) const {
    std::array<Lines, most_gaps + 1> classes;
    for (int gaps = 0; gaps <= most_gaps; ++gaps) classes[gaps] = loose_gaps_.at(gaps);
    return weight_of(lines, classes, {128, 64, 32, 16, 8, 4, 2, 1});
}

template <int Capacity, class Lines>
void Pairing<Capacity, Lines>::unpair(Cell cell) {
    const Seat seat = seats_[cell];
    covers_.lower(seat.covered);
    loose_gaps_.raise(seat.granted);
    loose_gaps_.raise(through_[seat.partner]);
    block_ = block_ == cell ? nowhere : block_;
    seats_[cell] = seats_[seat.partner] = {};
}

template <int Capacity, class Lines>
void Pairing<Capacity, Lines>::pair(Choice choice) {
    const auto [one, other] = choice;
    unpair(one);
    unpair(other == nowhere ? block_ : other);
    block_ = other == nowhere ? one : block_;
    const Lines covered = through_[one] & through_[other == nowhere ? one : other];
    covers_.raise(covered);
    loose_gaps_.lower(through_[one]);
    loose_gaps_.lower(through_[other]);
    seats_[one] = {covered, through_[one], other, steps_ + tenure};
    seats_[other] = {covered, through_[other], one, steps_ + tenure};
    seats_[nowhere] = {};
}

template <int Capacity, class Lines>
bool Pairing<Capacity, Lines>::search(bool may_block, const Cells& attack, int first, int effort) {
    return compiled_for(all_, [&] { return take_steps(may_block, attack, first, effort); });
}

template <int Capacity, class Lines>
bool Pairing<Capacity, Lines>::take_steps(bool may_block, const Cells& attack, int first, int effort) {
    int least = std::numeric_limits<int>::max();
    steps_ += tenure;
    for (int step = 1;; ++step) {
        const Lines uncovered = all_ & covers_.at(0);
        if (potential_of(uncovered) < bound_) return true;
        least = std::min(least, scale()(uncovered));
        if ((least + 23) * (step - patience_ * first) > patience_ * effort) return false;
        const Cells gaps = gaps_of(full_line(uncovered)) & ~attack;
        if (!(may_block ? gaps.any() : gaps.has_several())) return false;
        ++steps_;
        pair(best_pair(gaps, uncovered, may_block));
    }
}

template <int Capacity, class Lines>
int Pairing<Capacity, Lines>::full_line(Lines lines) {
    const auto prefer = [&](const Lines& some) { lines &= some | (~Lines()).only_if(!(lines & some).any()); };
    prefer(~loose_gaps_.above_three());
    for (const int gaps : {3, 2, 1}) prefer(~loose_gaps_.at(gaps));
    // The same numbers come for each position, so that a proof finds the pairing again.
    random_ = random_ * 1664525 + 1013904223;
    prefer((~Lines()).raised(static_cast<int>((random_ >> 16) * lines_.all().size() >> 16)));
    return lines.first();
}

template <int Capacity, class Lines>
int Pairing<Capacity, Lines>::tabu_cost(const Seat& seat) const {
    return steps_ <= seat.tabu_until ? 10'000 : 0;
}

template <int Capacity, class Lines>
auto Pairing<Capacity, Lines>::best_pair(const Cells& gaps, const Lines& uncovered, bool may_block) -> Choice {
    struct End {
        Cell cell;
        int cost;
        Lines exposed;  // the lines that are uncovered once it is unpaired
    };
    constexpr int cell_range = 512;
    const Scale weigh = scale();
    const Lines covered_once = covers_.at(1);
    const Lines blocked = seats_[block_].covered & covered_once;
    std::array<End, most_gaps> ends;
    std::size_t count = 0;
    std::int64_t best = std::numeric_limits<std::int64_t>::max();  // the cost, above the two cells
    gaps.for_each([&](Cell cell) {
        const auto offer = [&](std::int64_t cost, Cell other) {
            best = std::min(best, (cost * cell_range + cell) * cell_range + other);
        };
        const Seat& seat = seats_[cell];
        const Lines& through = through_[cell];
        const Lines lost = seat.covered & covered_once;
        const bool is_used = seat.granted.any();
        const int shift = 4 * weigh(uncovered & through_[is_used ? seat.partner : cell]);
        const int breaking = 16 * weigh(lost) - (is_used ? shift : 0) + tabu_cost(seat);
        const End end{cell, breaking + (is_used ? 0 : shift), uncovered | lost};
        for (const End& other : std::span(ends).first(count)) {
            const Lines gained = (end.exposed | other.exposed) & through & through_[other.cell];
            offer(end.cost + other.cost - 19 * weigh(gained), other.cell);
        }
        if (may_block)
            offer(breaking + 16 * weigh(blocked & ~through) + tabu_cost(seats_[block_]) -
                      19 * weigh(end.exposed & through),
                  nowhere);
        ends[count++] = end;
    });
    const auto cells = static_cast<Cell>(best & (cell_range * cell_range - 1));
    return {cells / cell_range, cells % cell_range};
}

// The widths of `with_pairing`, for each of the LineCapacities.
template class Pairing<32, Bitboard<64>>;
template class Pairing<32, Bitboard<128>>;
template class Pairing<32, Bitboard<256>>;
template class Pairing<64, Bitboard<64>>;
template class Pairing<64, Bitboard<128>>;
template class Pairing<64, Bitboard<256>>;
template class Pairing<64, Bitboard<512>>;
template class Pairing<128, Bitboard<128>>;
template class Pairing<128, Bitboard<256>>;
template class Pairing<128, Bitboard<512>>;
template class Pairing<128, Bitboard<1024>>;
template class Pairing<256, Bitboard<256>>;
template class Pairing<256, Bitboard<512>>;
template class Pairing<256, Bitboard<2048>>;
template class Pairing<384, Bitboard<384>>;
template class Pairing<384, Bitboard<768>>;
template class Pairing<384, Bitboard<3072>>;
#if defined(__x86_64__)
template class Pairing<64, VectorLines<256>>;
template class Pairing<64, VectorLines<512>>;
template class Pairing<128, VectorLines<256>>;
template class Pairing<128, VectorLines<512>>;
#endif

}  // namespace zermelo::games
