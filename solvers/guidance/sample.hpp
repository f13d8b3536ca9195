#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>

#include "guidance/network.hpp"
#include "zermelo/position.hpp"

// The samples, arithmetic and random numbers of training. The same seed must give the same weights everywhere, so they
// use only + − × ÷ and the square root, which every machine rounds alike.
namespace zermelo::solvers {

// 2^x and log₂ x, by a parabola between powers of two.
inline float rough_power(float log) {
    const float bounded = std::clamp(log, -60.0F, 60.0F);
    const float whole = std::floor(bounded);
    const float rest = bounded - whole;
    return std::bit_cast<float>((static_cast<int>(whole) + 127) << 23) * (1 + rest * (0.6565F + 0.3435F * rest));
}

inline float rough_log(float number) {
    const auto bits = std::bit_cast<std::int32_t>(number);
    const float rest = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
    return static_cast<float>((bits >> 23) - 127) + rest * (1.3466F - 0.3466F * rest);
}

// A Forecast in real numbers, with a chance in the place of its odds.
struct Prospect {
    float chance = 0;
    float proof = 0;
    float disproof = 0;

    static Prospect of(Forecast forecast) {
        const auto real = [](int log) { return static_cast<float>(log) / Forecast::scale; };
        return {1 / (1 + rough_power(real(-forecast.odds))), real(std::max(forecast.proof, 0)),
                real(std::max(forecast.disproof, 0))};
    }

    // As one side sees it, like ProofNumbers::seen_by.
    Prospect seen_by(bool attacker) const { return attacker ? *this : Prospect{1 - chance, disproof, proof}; }
};

// A position, and what is to be learned about it.
struct Sample {
    AnyKey features;
    Prospect target;
    bool attacker_moves;
};

// The standard library's distributions differ between its makers.
class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t stream) {
        std::seed_seq words{seed, seed >> 32, stream, stream >> 32};
        engine_.seed(words);
    }

    std::size_t below(std::size_t count) { return engine_() % count; }
    float fraction() { return static_cast<float>(engine_() >> 40) / (1 << 24); }

private:
    std::mt19937_64 engine_;
};

}  // namespace zermelo::solvers
