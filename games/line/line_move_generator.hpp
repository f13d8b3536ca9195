#pragma once

#include <optional>

#include "line/line_estimate.hpp"
#include "line/pairing.hpp"
#include "line/threat_sequence.hpp"
#include "zermelo/detail/board.hpp"

namespace zermelo::games {

// Generates the moves worth trying where a line wins and there is no gravity: under the normal rule, and for Maker.
//
// It tries the cheapest arguments first. A side that can complete a line does so, and otherwise it must block the
// opponent's. Then a pairing may show that the attacker cannot win, or a threat sequence that the mover does. If the
// opponent has such a sequence, only the moves in its relevance zone are kept. The attacker's potential (Erdős and
// Selfridge 1973) settles some of the rest, and what remains is ordered. These arguments need every free cell to be
// playable, and a stone never to hurt its owner. All of them hold under a ply limit.
template <int Capacity>
class LineMoveGenerator {
public:
    using Cells = Bitboard<Capacity>;

    LineMoveGenerator(const LineTable<Capacity>& table, const OrderingWeights& weights,
                      const LineState<Capacity>& state, Question question)
        : table_(table),
          state_(state),
          question_(question),
          attacking_(state.mover == question.attacker),
          weights_(attacking_ ? weights.attacker : weights.defender),
          attack_(table, state, question.attacker,
                  uses(line_technique("live-lines")) ? stones_left(question.plies, state.free_cells, attacking_)
                                                     : Capacity),
          defence_(table, state, opponent(question.attacker)) {}

    // Appends the candidates among the free cells `tried`.
    void generate(Cells tried, std::vector<Candidate>& candidates) {
        const Verdict success = verdict_of(attacking_);
        if (uses(line_technique("threats"))) {
            // A win at once is the attacker's fastest, and ends the defender's worries.
            if (mine().wins().any()) return candidates.push_back({mine().wins().first(), success});
            // Any other move loses on the next ply. If that ply is past the limit, this move is as good as any.
            if (theirs().wins().any()) tried = Cells::of(theirs().wins().first());
            // Only one of two winning cells can be blocked.
            if (theirs().wins().has_several() && (attacking_ || question_.plies >= 2))
                return candidates.push_back({tried.first(), verdict_of(!attacking_)});
        }
        if (attacking_ && is_paired()) return;
        is_threatened_ = theirs().wins().any();
        if (!mine().wins().any() && !theirs().wins().any()) {
            if (const std::optional<Cell> first = opening_threat()) return candidates.push_back({*first, success});
            if (uses(line_technique("zones"))) tried = in_the_zone(tried);
        }
        weigh_cells();
        add_by_urgency(tried, candidates);
    }

private:
    static constexpr int potential_shift = 24;
    static_assert(most_urgency * 2 * detail::most_lines < std::size_t{1} << potential_shift,
                  "a cell's urgency must not spill into its potential");
    static constexpr std::uint64_t urgency_cap = 1 << 21;
    static constexpr int cell_bits = 9;

    bool uses(unsigned technique) const { return question_.uses(technique); }
    const OpenLines<Capacity>& mine() const { return attacking_ ? attack_ : defence_; }
    const OpenLines<Capacity>& theirs() const { return attacking_ ? defence_ : attack_; }

    // With the attacker to move: now, or after the defender's `block`.
    bool is_paired(std::optional<Cell> block = std::nullopt) const {
        return uses(line_technique("pairing")) &&
               Pairing<Capacity>::is_worth_trying(attack_, block ? potential_after(*block) : attack_.potential()) &&
               Pairing<Capacity>(attack_).find(block);
    }

    // The first stone of a sequence of the mover's. A double threat is one of a single stone. The defender's may take
    // any time, since the attacker can do nothing meanwhile.
    std::optional<Cell> opening_threat() const {
        const int most_plies = uses(line_technique("sequences")) ? Question::unlimited
                               : uses(line_technique("threats")) ? 3
                                                                 : 0;
        if (!mine().threat_makers().any()) return std::nullopt;
        ThreatSequence<Capacity> sequence(table_, state_, state_.mover);
        if (!sequence.find(mine(), attacking_ ? std::min(most_plies, question_.plies) : most_plies))
            return std::nullopt;
        return sequence.moves().front();
    }

    // If the opponent has a sequence after a pass, every move outside its zone loses to it.
    Cells in_the_zone(const Cells& tried) {
        if (!theirs().threat_makers().any()) return tried;
        ThreatSequence<Capacity> sequence(table_, state_, opponent(state_.mover));
        if (!sequence.find(theirs(), attacking_ ? Question::unlimited : question_.next().plies)) return tried;
        is_threatened_ = true;
        return tried & sequence.zone(mine());
    }

    void weigh_cells() {
        for (const auto open : attack_.all()) {
            const std::uint64_t share = weight_of_line(open.needed) << potential_shift |
                                        urgency_of(attacking_ ? weights_.own : weights_.theirs, open.needed);
            for (const Cell cell : attack_.cells_of(open)) sums_[cell] += share;
        }
        for (const auto open : defence_.all()) {
            const std::uint64_t share = urgency_of(attacking_ ? weights_.theirs : weights_.own, open.needed);
            for (const Cell cell : defence_.cells_of(open)) sums_[cell] += share;
        }
    }

    int urgency(Cell cell) const {
        return static_cast<int>(std::min(sums_[cell] % (1U << potential_shift), urgency_cap));
    }

    LineWeight potential_after(Cell cell) const {
        const LineWeight through = sums_[cell] >> potential_shift;
        return attacking_ ? attack_.potential() + through : attack_.potential() - through;
    }

    // Erdős and Selfridge (1973): a defender who always takes the heaviest cell keeps the potential from rising from
    // one of its turns to the next, and a completed line weighs 1. One move of the attacker at most doubles it. Weights
    // that are rounded up only make the bound less bold. Below this, the attacker has failed after the mover's move.
    LineWeight safe_potential() const {
        if (uses(line_technique("potential"))) return attacking_ ? whole_line : whole_line / 2;
        return uses(line_technique("live-lines")) ? 1 : 0;
    }

    // Moves, laid out for vector code.
    struct Moves {
        using Column = std::array<int, Capacity>;

        int count = 0;
        Column keys;  // the urgency, above the cell counted backwards
        Column potentials;
        Column threatening;
        Column blocking;
    };

    static Cell cell_of(int key) { return Capacity - 1 - key % (1 << cell_bits); }

    void add_by_urgency(const Cells& tried, std::vector<Candidate>& candidates) const {
        Moves moves;
        int count = 0;
        int first = 0;
        std::optional<Cell> safe;
        const LineWeight bound = safe_potential();
        const bool sorts = uses(line_technique("ordering"));
        tried.for_each([&](Cell cell) {
            const LineWeight potential = potential_after(cell);
            if (potential < bound) {
                safe = cell;
                return;
            }
            const int key = (sorts ? urgency(cell) : 0) << cell_bits | (Capacity - 1 - cell);
            first = std::max(first, key);
            moves.keys[count] = key;
            moves.potentials[count] = feature_of(potential);
            moves.threatening[count] = mine().threat_makers().has(cell) ? 64 : 0;
            moves.blocking[count++] = theirs().threat_makers().has(cell) ? 64 : 0;
        });
        moves.count = count;
        if (safe && !attacking_) return candidates.push_back({*safe, Verdict::no});
        if (count == 0) return;
        if (!attacking_ && is_paired(cell_of(first))) return candidates.push_back({cell_of(first), Verdict::no});
        if (sorts) return estimate(moves, rough_log2((first >> cell_bits) + 1), candidates);
        for (int i = 0; i < count; ++i) candidates.push_back({cell_of(moves.keys[i])});
    }

    static int feature_of(LineWeight potential) {
        return static_cast<int>(64 * std::min(potential, 8 * whole_line) / whole_line);
    }

    // `urgency` is the logarithm of the greatest.
    void estimate(const Moves& moves, int urgency, std::vector<Candidate>& candidates) const {
        const PositionFeatures position{.defence = feature_of(defence_.potential()),
                                        .room = rough_log2(state_.free_cells) - 4 * 64,
                                        .forcing = rough_log2(1 + theirs().threat_makers().count()),
                                        .urgency = urgency - 8 * 64,
                                        .threatened = is_threatened_ ? 64 : 0};
        const EffortModel success = weights_.success;
        const EffortModel failure = weights_.failure;
        const int success_base = success.base_in(position);
        const int failure_base = failure.base_in(position);
        const int count = moves.count;
        // To count each move's betters takes no branch, and is faster than to sort.
        typename Moves::Column ranks{};
        for (int other = 0; other < count; ++other) {
            for (int i = 0; i < count; ++i) ranks[i] += moves.keys[other] > moves.keys[i] ? 1 : 0;
        }
        typename Moves::Column successes;
        typename Moves::Column failures;
        for (int i = 0; i < count; ++i) {
            const MoveFeatures move{.rank = rough_log2(ranks[i] + 1),
                                    .lag = urgency - rough_log2((moves.keys[i] >> cell_bits) + 1),
                                    .potential = moves.potentials[i],
                                    .threatens = moves.threatening[i],
                                    .blocks = moves.blocking[i]};
            successes[i] = success.of(success_base, move);
            failures[i] = failure.of(failure_base, move);
        }
        const std::size_t before = candidates.size();
        candidates.resize(before + count);
        for (int i = 0; i < count; ++i) {
            const ProofNumbers numbers{static_cast<unsigned>(successes[i]), static_cast<unsigned>(failures[i])};
            candidates[before + ranks[i]] = {cell_of(moves.keys[i]), Verdict::open, numbers.seen_by(attacking_)};
        }
    }

    const LineTable<Capacity>& table_;
    const LineState<Capacity>& state_;
    Question question_;
    bool attacking_;
    const SideWeights& weights_;
    bool is_threatened_ = false;
    OpenLines<Capacity> attack_;
    OpenLines<Capacity> defence_;
    std::array<std::uint64_t, Capacity> sums_{};  // by cell: the attacker's potential through it, above its urgency
};

}  // namespace zermelo::games
