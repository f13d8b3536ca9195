#include "guidance/network.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace zermelo::solvers {
namespace {

// The sums of the rows that words of features select, for the words that were met last.
struct RowCache {
    static constexpr int bits = 10;

    std::array<Network::Row, 1 << bits> sums;
    std::array<std::uint64_t, 1 << bits> words;
    std::uint64_t fingerprint = 0;

    // The same word in two places never shares a slot, so the word alone tells a hit.
    static std::size_t slot_of(std::size_t place, std::uint64_t word) {
        return ((word * 0x9E3779B97F4A7C15 >> (64 - bits)) + 61 * place) % (1 << bits);
    }
};
static_assert(sizeof(RowCache) <= Batch::cache_bytes);

RowCache& cache_for(const Network& network) {
    thread_local std::unique_ptr<RowCache> cache;
    if (!cache || cache->fingerprint != network.fingerprint) {
        // The sum of no rows is zero in every slot.
        cache = std::make_unique<RowCache>();
        cache->fingerprint = network.fingerprint;
    }
    return *cache;
}

struct ForecastJob {
    const Network& network;
    RowCache& cache;
    const AnyKey* words;
    const unsigned* heads;
    std::span<Forecast> forecasts;
};

// For each unit of the second layer, two parts of its sum.
using PairSums = std::array<std::uint32_t, Network::second_width>;
constexpr int unit_shift = Network::first_sum_bits - Network::first_unit_bits;

void second_layer_portable(const Network::Row& sums, const Network::Head& head, PairSums& pairs) {
    std::array<std::uint16_t, 4 * Network::second_width> products{};
    for (std::size_t four = 0; four < head.weights.size(); ++four) {
        std::array<std::int16_t, 16> units;
        for (std::size_t i = 0; i < units.size(); ++i) {
            const int unit = static_cast<std::int16_t>(sums[4 * four + i % 4]) >> unit_shift;
            units[i] = static_cast<std::int16_t>(std::clamp(unit, 0, 127));
        }
        for (std::size_t from = 0; from < products.size(); from += units.size()) {
            for (std::size_t i = 0; i < units.size(); ++i)
                products[from + i] += static_cast<std::uint16_t>(units[i] * head.weights[four][from + i]);
        }
    }
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i] = (products[4 * i] + products[4 * i + 1] + products[4 * i + 2] + products[4 * i + 3]) & 0xFFFFU;
}

#if defined(__x86_64__)
// Two products of at most 127 × 128 fit in 16 bits, so maddubs never saturates.
[[ZERMELO_AVX2]] void second_layer_avx2(const Network::Row& sums, const Network::Head& head, PairSums& pairs) {
    alignas(32) std::array<std::int32_t, Network::first_width / 4> fours;
    const auto* from = reinterpret_cast<const __m256i*>(&sums);
    for (std::size_t i = 0; i < Network::first_width / 32; ++i) {
        const __m256i packed = _mm256_packs_epi16(_mm256_srai_epi16(from[2 * i], unit_shift),
                                                  _mm256_srai_epi16(from[2 * i + 1], unit_shift));
        reinterpret_cast<__m256i*>(&fours)[i] =
            _mm256_permute4x64_epi64(_mm256_max_epi8(packed, _mm256_setzero_si256()), 0b11'01'10'00);
    }
    constexpr std::size_t parts = Network::second_width / 8;
    __m256i totals[parts] = {};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < fours.size(); ++i) {
        const __m256i units = _mm256_set1_epi32(fours[i]);
        const auto* weights = reinterpret_cast<const __m256i*>(&head.weights[i]);
        for (std::size_t j = 0; j < parts; ++j)
            totals[j] = _mm256_add_epi16(totals[j], _mm256_maddubs_epi16(units, weights[j]));
    }
    std::memcpy(&pairs, totals, sizeof pairs);
}

[[ZERMELO_AVX512]] void second_layer_avx512(const Network::Row& sums, const Network::Head& head, PairSums& pairs) {
    alignas(64) std::array<std::int32_t, Network::first_width / 4> fours;
    const auto* from = reinterpret_cast<const __m512i*>(&sums);
    const __m512i in_order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    for (std::size_t i = 0; i < Network::first_width / 64; ++i) {
        const __m512i packed = _mm512_packs_epi16(_mm512_srai_epi16(from[2 * i], unit_shift),
                                                  _mm512_srai_epi16(from[2 * i + 1], unit_shift));
        reinterpret_cast<__m512i*>(&fours)[i] =
            _mm512_maskz_permutexvar_epi64(0xFF, in_order, _mm512_max_epi8(packed, _mm512_setzero_si512()));
    }
    constexpr std::size_t parts = Network::second_width / 16;
    // Several sums at once, since each addition must wait for the last.
    constexpr std::size_t chains = 4;
    __m512i totals[chains][parts] = {};
#pragma GCC unroll 1
    for (std::size_t first = 0; first < fours.size(); first += chains) {
        for (std::size_t i = 0; i < chains; ++i) {
            const __m512i units = _mm512_set1_epi32(fours[first + i]);
            const auto* weights = reinterpret_cast<const __m512i*>(&head.weights[first + i]);
            for (std::size_t j = 0; j < parts; ++j)
                totals[i][j] = _mm512_add_epi16(totals[i][j], _mm512_maddubs_epi16(units, weights[j]));
        }
    }
    for (std::size_t i = 1; i < chains; ++i) {
        for (std::size_t j = 0; j < parts; ++j) totals[0][j] = _mm512_add_epi16(totals[0][j], totals[i][j]);
    }
    std::memcpy(&pairs, totals, sizeof pairs);
}
#else
constexpr auto second_layer_avx2 = second_layer_portable;
constexpr auto second_layer_avx512 = second_layer_portable;
#endif

[[gnu::always_inline]] inline Forecast last_layer(const PairSums& pairs, const Network::Head& head) {
    std::array<std::int16_t, Network::second_width> units;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto sum = static_cast<std::int16_t>(pairs[i] + (pairs[i] >> 16) + head.biases[i]);
        units[i] = static_cast<std::int16_t>(std::max<std::int16_t>(sum, 0) >>
                                             (Network::second_sum_bits - Network::second_unit_bits));
    }
    std::array<int, Network::outputs> outputs;
    for (std::size_t output = 0; output < outputs.size(); ++output) {
        auto sum = static_cast<std::uint32_t>(head.output_biases[output]);
#pragma GCC unroll 1
        for (std::size_t i = 0; i < units.size(); ++i) sum += units[i] * head.output_weights[output][i];
        outputs[output] =
            static_cast<std::int32_t>(sum) >> (Network::output_sum_bits - std::countr_zero(1U * Forecast::scale));
    }
    return {outputs[0], outputs[1], outputs[2]};
}

template <std::size_t Bytes>
[[gnu::always_inline]] inline void add_words(const ForecastJob& job, const AnyKey& words, unsigned places,
                                             RowSum<Network::Row, Bytes>& sum) {
    for (; places != 0; places &= places - 1) {
        const std::size_t place = std::countr_zero(places);
        const std::size_t slot = RowCache::slot_of(place, words[place]);
        if (job.cache.words[slot] != words[place]) {
            RowSum<Network::Row, Bytes> fresh;
            for (std::uint64_t bits = words[place]; bits != 0; bits &= bits - 1)
                fresh.add(job.network.rows[64 * place + std::countr_zero(bits)]);
            fresh.store(job.cache.sums[slot]);
            job.cache.words[slot] = words[place];
        }
        sum.add(job.cache.sums[slot]);
    }
}

// A bit for each place in which the positions' words differ.
[[gnu::always_inline]] inline unsigned varying_places(const ForecastJob& job) {
    static constexpr AnyKey place_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    AnyKey changes{};
    for (std::size_t i = 1; i < job.forecasts.size(); ++i) {
        for (std::size_t place = 0; place < changes.size(); ++place)
            changes[place] |= job.words[i][place] ^ job.words[0][place];
    }
    std::uint64_t places = 0;
    // Unrolled, g++ would not vectorise it.
#pragma GCC unroll 1
    for (std::size_t place = 0; place < changes.size(); ++place) places |= changes[place] != 0 ? place_bits[place] : 0;
    return static_cast<unsigned>(places);
}

template <std::size_t Bytes, auto SecondLayer>
[[gnu::always_inline]] inline void forecast_with(const ForecastJob& job) {
    // The last words are often for rare questions.
    std::size_t words = job.network.feature_words();
    while (words > 0 && job.words[0][words - 1] == 0) --words;
    const unsigned varying = varying_places(job);
    RowSum<Network::Row, Bytes> common(job.network.rows.back());
    add_words(job, job.words[0], ((1U << words) - 1) & ~varying, common);
    Network::Row shared;
    common.store(shared);

    for (std::size_t i = 0; i < job.forecasts.size(); ++i) {
        RowSum<Network::Row, Bytes> sum(shared);
        add_words(job, job.words[i], varying, sum);
        Network::Row sums;
        sum.store(sums);
        const Network::Head& head = job.network.heads[job.heads[i]];
        alignas(64) PairSums pairs;
        SecondLayer(sums, head, pairs);
        job.forecasts[i] = last_layer(pairs, head);
    }
}

void forecast_portable(const ForecastJob& job) { forecast_with<16, second_layer_portable>(job); }
[[ZERMELO_AVX2]] void forecast_avx2(const ForecastJob& job) { forecast_with<32, second_layer_avx2>(job); }
[[ZERMELO_AVX512]] void forecast_avx512(const ForecastJob& job) { forecast_with<64, second_layer_avx512>(job); }

}  // namespace

void Network::take_fingerprint() { fingerprint = XXH3_64bits(rows.data(), rows.size() * sizeof(Row)); }

std::span<const Forecast> Batch::forecast() {
    const std::span<Forecast> forecasts(forecasts_.data(), std::exchange(size_, 0));
    if (forecasts.empty()) return forecasts;
    constexpr std::array kernels{forecast_portable, forecast_avx2, forecast_avx512};
    kernels[static_cast<std::size_t>(instructions_)](
        {*network_, cache_for(*network_), words_.data(), heads_.data(), forecasts});
    return forecasts;
}

void Batch::grow() {
    const std::size_t room = 2 * size_ + 16;
    words_.resize(room);
    heads_.resize(room);
    forecasts_.resize(room);
}

}  // namespace zermelo::solvers
