#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

// One source for the loops of every instruction set. A kernel is a template over the bytes in a register, and is always
// inlined into a plain function for each set, so no code for a wider set can be linked in the place of a narrower
// one's.
#if defined(__x86_64__)
#define ZERMELO_AVX2 gnu::target("avx2")
#define ZERMELO_AVX512 gnu::target("avx2,avx512f,avx512bw,avx512vl")
#else
#define ZERMELO_AVX2
#define ZERMELO_AVX512
#endif

namespace zermelo::solvers {

// Each needs all before it.
enum class InstructionSet { portable, avx2, avx512 };

inline InstructionSet widest_instruction_set() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) return InstructionSet::avx512;
    if (__builtin_cpu_supports("avx2")) return InstructionSet::avx2;
#endif
    return InstructionSet::portable;
}

// A sum of rows that stays in registers of `Bytes` bytes. No lane meets another, so the width cannot change a result.
template <class Row, std::size_t Bytes>
class RowSum {
public:
    using Number = typename Row::value_type;

    RowSum() = default;
    [[gnu::always_inline]] explicit RowSum(const Row& row) {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < count; ++i) std::memcpy(&parts_[i].lanes, &row[i * lanes], Bytes);
    }

    [[gnu::always_inline]] void add(const Row& row, Number times = 1) {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < count; ++i) {
            Part part;
            std::memcpy(&part.lanes, &row[i * lanes], Bytes);
            parts_[i].lanes += part.lanes * static_cast<Lane>(times);
        }
    }

    [[gnu::always_inline]] void store(Row& row) const {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < count; ++i) std::memcpy(&row[i * lanes], &parts_[i].lanes, Bytes);
    }

    // Adds this to `row`.
    [[gnu::always_inline]] void add_to(Row& row, Number times = 1) const {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < count; ++i) {
            Part part;
            std::memcpy(&part.lanes, &row[i * lanes], Bytes);
            part.lanes += parts_[i].lanes * static_cast<Lane>(times);
            std::memcpy(&row[i * lanes], &part.lanes, Bytes);
        }
    }

private:
    // A sum of integers may wrap around.
    using Lane = typename std::conditional_t<std::is_integral_v<Number>, std::make_unsigned<Number>,
                                             std::type_identity<Number>>::type;

    static constexpr std::size_t lanes = Bytes / sizeof(Number);
    static constexpr std::size_t count = sizeof(Row) / Bytes;

    struct Part {
        Lane lanes __attribute__((vector_size(Bytes)));
    };

    std::array<Part, count> parts_{};
};

}  // namespace zermelo::solvers
