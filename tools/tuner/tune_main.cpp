#include <fmt/format.h>

#include "tuner/tuner.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

int main(int argc, char** argv) try {
    using namespace zermelo;
    if (argc != 4) throw Error("usage: zermelo-tune shipped|neutral STEPS SEED");
    const bool is_neutral = detail::choose(argv[1], {"shipped", "neutral"}, "start") == 1;
    const auto steps = static_cast<int>(detail::read_number(argv[2], "STEPS", 0, 1'000'000'000));
    const std::uint64_t seed = detail::read_number(argv[3], "SEED", 0, UINT64_MAX);

    const tuner::Fit fit =
        tuner::fit(tuner::usual_openings(), is_neutral ? games::GravityWeights{} : games::fitted_weights, steps, seed);
    fmt::print("// The mean of log2 of the nodes on held-out openings: {:.2f} before, {:.2f} after.\n{}", fit.before,
               fit.after, tuner::initialiser_of(fit.weights));
} catch (const zermelo::Error& error) {
    fmt::print(stderr, "zermelo-tune: {}\n", error.what());
    return 2;
}
