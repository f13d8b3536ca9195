#pragma once

#include "line/line_symmetry.hpp"
#include "line/pattern_board.hpp"
#include "line/threat_sequence.hpp"
#include "zermelo/detail/zones.hpp"

namespace zermelo::games {

// What a search with relevance zones also needs of a position: its threats with their zones, and its symmetries.
//
// Zones need an extra stone never to hurt the defender. So under `exact=true` the defender is granted a win by any full
// line, spoiled or not. An attacker who wins that game wins the real one.
template <int Capacity>
class ZoneBoard : public PatternBoard<Capacity> {
public:
    using Base = PatternBoard<Capacity>;
    using Cells = Bitboard<Capacity>;
    using Zones = detail::Zones<Cells>;

    // A win by threats alone: each stone and its block, and then the stone that completes a line.
    struct Sequence {
        std::array<std::uint16_t, 2 * ThreatSequence<Capacity>::longest + 1> moves;
        std::size_t length;
        Zones zones;
    };

    using Base::Base, Base::has_defender_lines, Base::stones;

    // In an unfinished game, such a line is a spoiled one.
    bool defender_has_full_line() const {
        return table().is_exact() && has_defender_lines() &&
               std::ranges::any_of(table().lines(), [&](const Cells& line) { return !(line & ~stones()[1]).any(); });
    }

    // Where the attacker threatens to win at once. Extra stones must not give the defender a winning cell first.
    Zones zones_of_threat(const Cells& winning) const {
        Zones zones{};
        Cells cells = winning;
        for (int lacking = 2; lacking <= listed; ++lacking)
            zones.levels[lacking - 2] = cells |= cells_of_lines(1, lacking);
        return zones;
    }

    // For a side that is to move and has no winning cell, while the other has none but `counter`.
    bool has_sequence(int side, const Cells& counter, int steps) const {
        if (!has_pairs(side)) return false;
        ThreatSequence<Capacity> sequence = sequence_for(side);
        return find(sequence, side, counter, steps);
    }

    // The same for the attacker, with the sequence.
    [[gnu::noinline]] bool find_sequence(const Cells& counter, int steps, Sequence& found) const {
        if (!has_pairs(0)) return false;
        ThreatSequence<Capacity> sequence = sequence_for(0);
        if (!find(sequence, 0, counter, steps)) return false;
        const std::span<const std::uint16_t> moves = sequence.moves();
        const Cell last_block = sequence.last_threats().first();
        found.length = 0;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            found.moves[found.length++] = moves[i];
            found.moves[found.length++] =
                i + 1 < moves.size() ? sequence.blocks()[i] : static_cast<std::uint16_t>(last_block);
        }
        found.moves[found.length++] =
            static_cast<std::uint16_t>((sequence.last_threats() & ~Cells::of(last_block)).first());
        // A search that has had to leave out some threats may win before its end.
        if (sequence.has_left_out_threats()) return false;
        found.zones = {};
        Stones<Capacity> after = stones();
        // As `zones_of_threat` after each stone. A line of the defender's comes nearer only by a block.
        const auto add_line = [&](const Cells& line) {
            const int lacking = (line & ~after[1]).count();
            if (!(line & after[0]).any() && lacking <= listed) found.zones.levels[lacking - 2] |= line;
        };
        after[0].add(moves[0]);
        for (int lacking = 2; lacking <= listed; ++lacking) {
            for_each_line(1, lacking, [&](const Cells& line) {
                found.zones.levels[lacking - 2] |= line.only_if(!line.has(moves[0]));
            });
        }
        for (std::size_t i = 1; i < moves.size(); ++i) {
            after[0].add(moves[i]);
            after[1].add(sequence.blocks()[i - 1]);
            if (has_defender_lines()) std::ranges::for_each(table().through(sequence.blocks()[i - 1]), add_line);
        }
        found.zones.levels[1] |= found.zones.levels[0];
        found.zones.levels[2] |= found.zones.levels[1];
        found.zones.add(after[0] | after[1] | sequence.last_threats());
        return true;
    }

    // A symmetry that takes the stones to the one image that stands for their class, or null if they stand for
    // themselves. Later than the opening, symmetric positions meet too seldom.
    const Permutation* to_representative(const Stones<Capacity>& given, int count) const {
        if (count > opening_stones || !board().group) return nullptr;
        const LeastImage<Capacity> least = least_image(*board().group, given);
        return least.stones == given ? nullptr : least.element;
    }

private:
    using Base::board, Base::cells_of_lines, Base::for_each_line, Base::has_pairs, Base::listed, Base::table;

    static constexpr int opening_stones = 4;

    ThreatSequence<Capacity> sequence_for(int side) const {
        using Counters = typename ThreatSequence<Capacity>::Counters;
        return {table(), stones()[side], stones()[1 - side],
                side == 1 || has_defender_lines() ? Counters::all : Counters::none};
    }

    bool find(ThreatSequence<Capacity>& sequence, int side, const Cells& counter, int steps) const {
        Cells makers;
        for_each_line(side, 2, [&](const Cells& line) {
            sequence.add_gaps(line & ~stones()[side]);
            makers |= line;
        });
        return sequence.find(makers & ~stones()[side], counter, Question::unlimited, steps);
    }
};

}  // namespace zermelo::games
