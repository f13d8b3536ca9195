#pragma once

#include <cstring>

#include "line/bitboard.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

// The sets of lines of a search for pairs, which spends most of its time in counting them. A Bitboard serves on any
// machine. Where a processor counts the bits of a whole register at once, VectorLines give the same results sooner.
namespace zermelo::games {

// Counts the `lines` of each class, and sums those counts by their weights, which are below 2^15.
template <int Width, std::size_t Classes>
int weight_of(const Bitboard<Width>& lines, const std::array<Bitboard<Width>, Classes>& classes,
              const std::array<int, Classes>& weights) {
    int sum = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Classes; ++i) sum += weights[i] * (lines & classes[i]).count();
    return sum;
}

// Runs `work` with all that it calls inlined, and compiled for the instructions that suit these lines.
template <int Width>
[[gnu::flatten, gnu::noinline]] bool compiled_for(const Bitboard<Width>& /*lines*/, auto work) {
    return work();
}

#if defined(__x86_64__)
#define ZERMELO_VECTOR_POPCOUNT gnu::target("avx2,avx512f,avx512vl,avx512vpopcntdq")

inline bool has_vector_popcount() {
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq");
}

// A Bitboard that is worked on 256 bits at a time. No vector is passed to a function by value, since instruction sets
// differ in how they would do that.
template <int Width>
class VectorLines {
public:
    VectorLines() = default;

    static VectorLines of(int line) { return VectorLines(Bitboard<Width>::of(line)); }
    VectorLines raised(int steps) const { return VectorLines(bits_.raised(steps)); }
    int first() const { return bits_.first(); }
    bool any() const { return bits_.any(); }

    VectorLines only_if(bool condition) const {
        return with(*this, [&](__m256i& part, const __m256i& /*same*/) { part &= -static_cast<long long>(condition); });
    }
    VectorLines operator~() const {
        return with(*this, [](__m256i& part, const __m256i& same) { part = ~same; });
    }
    VectorLines operator&(const VectorLines& other) const {
        return with(other, [](__m256i& part, const __m256i& others) { part &= others; });
    }
    VectorLines operator|(const VectorLines& other) const {
        return with(other, [](__m256i& part, const __m256i& others) { part |= others; });
    }
    VectorLines& operator&=(const VectorLines& other) { return *this = *this & other; }
    VectorLines& operator|=(const VectorLines& other) { return *this = *this | other; }
    VectorLines& operator^=(const VectorLines& other) {
        return *this = with(other, [](__m256i& part, const __m256i& others) { part ^= others; });
    }

    template <std::size_t Classes>
    [[ZERMELO_VECTOR_POPCOUNT]] friend int weight_of(const VectorLines& lines,
                                                     const std::array<VectorLines, Classes>& classes,
                                                     const std::array<int, Classes>& weights) {
        __m256i sums{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Classes; ++i) {
            const VectorLines common = lines & classes[i];
            __m256i counts{};
#pragma GCC unroll 2
            for (int place = 0; place < parts; ++place) {
                __m256i part;
                common.read(place, part);
                counts += _mm256_popcnt_epi64(part);
            }
            sums += _mm256_madd_epi16(counts, _mm256_set1_epi64x(weights[i]));
        }
        const __m128i halves = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
        return _mm_cvtsi128_si32(halves + _mm_unpackhi_epi64(halves, halves));
    }

private:
    static constexpr int parts = Width / 256;

    explicit VectorLines(const Bitboard<Width>& bits) : bits_(bits) {}

    void read(int place, __m256i& part) const {
        std::memcpy(&part, reinterpret_cast<const char*>(&bits_) + place * sizeof part, sizeof part);
    }

    // With `change` applied to each part, and given the same part of `other`.
    VectorLines with(const VectorLines& other, auto change) const {
        VectorLines result;
#pragma GCC unroll 2
        for (int place = 0; place < parts; ++place) {
            __m256i part;
            __m256i others;
            read(place, part);
            other.read(place, others);
            change(part, others);
            std::memcpy(reinterpret_cast<char*>(&result.bits_) + place * sizeof part, &part, sizeof part);
        }
        return result;
    }

    Bitboard<Width> bits_;
};

template <int Width>
[[ZERMELO_VECTOR_POPCOUNT, gnu::flatten, gnu::noinline]] bool compiled_for(const VectorLines<Width>& /*lines*/,
                                                                           auto work) {
    return work();
}
#else
inline bool has_vector_popcount() { return false; }

template <int Width>
using VectorLines = Bitboard<Width>;
#endif

}  // namespace zermelo::games
