#pragma once

#include <algorithm>

#include "guidance/network.hpp"
#include "zermelo/question.hpp"

// Turns the network's forecast into initial proof numbers: an answer looks hard if its proof is expected to be large,
// or if it is unlikely. All is in integers, so that every machine searches alike. Logarithms are in a forecast's units.
namespace zermelo::solvers {

// The fraction is a parabola through 1 and 2, and within 0.3% of the truth.
constexpr std::uint32_t power_of_two(unsigned log) {
    const std::uint64_t fraction = log % Forecast::scale;
    return static_cast<std::uint32_t>((65536 + fraction * (672 + fraction * 11 / 2)) << log / Forecast::scale >> 16);
}

// The logarithm of 1 over the chance that has these odds: log₂(1 + 2^−odds), by straight pieces.
constexpr int surprise(int odds) {
    constexpr int one = Forecast::scale;
    const int size = std::max(odds, -odds);
    return std::max(-odds, 0) + std::max({one - size * 7 / 16, one * 5 / 8 - size * 5 / 32, 0});
}

// An answer looks as hard as a power of its size, over a power of its chance. A size is that of a tree, and a search's
// numbers rise as it looks closer, which is what makes it try other moves. The exponents are tuned, and in 16ths.
struct Exponents {
    int size;
    int chance;
};

constexpr ProofNumbers initial_numbers(Forecast forecast, Exponents exponents = {13, 8}) {
    const auto number = [&](int size, int odds) {
        constexpr unsigned one = Forecast::scale;
        const unsigned log =
            static_cast<unsigned>(exponents.size * std::max(size, 0) + exponents.chance * surprise(odds)) / 16;
        // The least number is 8, so that small ones differ; and large ones rise more slowly, so that their sums fit.
        return power_of_two(3 * one + std::min({log, 9 * one + log / 2, 27 * one}));
    };
    return {number(forecast.proof, forecast.odds), number(forecast.disproof, -forecast.odds)};
}

}  // namespace zermelo::solvers
