#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <type_traits>

#include "zermelo/topology.hpp"

namespace zermelo::games {

// A set of cells below `Capacity`, which is 32 or a multiple of 64.
template <int Capacity>
class Bitboard {
public:
    using Word = std::conditional_t<Capacity == 32, std::uint32_t, std::uint64_t>;
    static constexpr int word_bits = 8 * sizeof(Word);
    static constexpr int word_count = Capacity / word_bits;

    static Bitboard of(Cell cell) {
        Bitboard single;
        single.add(cell);
        return single;
    }

    bool has(Cell cell) const { return (words_[word_of(cell)] & bit_of(cell)) != 0; }
    void add(Cell cell) { words_[word_of(cell)] |= bit_of(cell); }

    bool any() const {
        Word all = 0;
        for (const Word word : words_) all |= word;
        return all != 0;
    }

    int count() const {
        int cells = 0;
        for (const Word word : words_) cells += std::popcount(word);
        return cells;
    }

    bool has_several() const {
        if constexpr (word_count == 1) return (words_[0] & (words_[0] - 1)) != 0;
        return count() > 1;
    }

    // Itself or nothing, without a branch.
    Bitboard only_if(bool condition) const {
        Bitboard kept = *this;
        for (Word& word : kept.words_) word &= Word{0} - static_cast<Word>(condition);
        return kept;
    }

    // The least cell of a set that is not empty.
    Cell first() const {
        int i = 0;
        while (i + 1 < word_count && words_[i] == 0) ++i;
        return i * word_bits + std::countr_zero(words_[i]);
    }

    // In ascending order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (int i = 0; i < word_count; ++i) {
            for (Word rest = words_[i]; rest != 0; rest &= rest - 1) visit(i * word_bits + std::countr_zero(rest));
        }
    }

    // Each cell, plus `steps`, which is below the capacity.
    Bitboard raised(int steps = 1) const {
        if constexpr (word_count == 1) return from_word(words_[0] << steps);
        Bitboard image;
        const int words = steps / word_bits;
        const int bits = steps % word_bits;
        for (int i = words; i < word_count; ++i) {
            const Word lower = i > words ? words_[i - words - 1] : 0;
            image.words_[i] = words_[i - words] << bits | lower >> 1 >> (word_bits - 1 - bits);
        }
        return image;
    }

    Bitboard lowered(int steps = 1) const {
        if constexpr (word_count == 1) return from_word(words_[0] >> steps);
        Bitboard image;
        const int words = steps / word_bits;
        const int bits = steps % word_bits;
        for (int i = 0; i + words < word_count; ++i) {
            const Word higher = i + words + 1 < word_count ? words_[i + words + 1] : 0;
            image.words_[i] = words_[i + words] >> bits | higher << 1 << (word_bits - 1 - bits);
        }
        return image;
    }

    template <class Images>
    Bitboard mapped(const Images& images) const {
        Bitboard image;
        for_each([&](Cell cell) { image.add(images[cell]); });
        return image;
    }

    friend Bitboard operator&(Bitboard a, const Bitboard& b) {
        for (int i = 0; i < word_count; ++i) a.words_[i] &= b.words_[i];
        return a;
    }

    friend Bitboard operator|(Bitboard a, const Bitboard& b) {
        for (int i = 0; i < word_count; ++i) a.words_[i] |= b.words_[i];
        return a;
    }

    Bitboard& operator&=(const Bitboard& other) { return *this = *this & other; }
    Bitboard& operator|=(const Bitboard& other) { return *this = *this | other; }

    Bitboard& operator^=(const Bitboard& other) {
        for (int i = 0; i < word_count; ++i) words_[i] ^= other.words_[i];
        return *this;
    }

    friend Bitboard operator~(Bitboard a) {
        for (Word& word : a.words_) word = ~word;
        return a;
    }

    // The default would call memcmp.
    friend bool operator==(const Bitboard& a, const Bitboard& b) {
        Word differences = 0;
        for (int i = 0; i < word_count; ++i) differences |= a.words_[i] ^ b.words_[i];
        return differences == 0;
    }

    friend auto operator<=>(const Bitboard&, const Bitboard&) = default;

private:
    static Bitboard from_word(Word word) {
        Bitboard cells;
        cells.words_[0] = word;
        return cells;
    }

    static int word_of(Cell cell) {
        return word_count == 1 ? 0 : static_cast<int>(static_cast<unsigned>(cell) / word_bits);
    }
    static Word bit_of(Cell cell) { return Word{1} << static_cast<unsigned>(cell) % word_bits; }

    std::array<Word, word_count> words_{};
};

}  // namespace zermelo::games
