#pragma once

#include <cstdlib>
#include <string>

#include "zermelo/error.hpp"
#include "zermelo/rules.hpp"

// What the end of a game answers. Every end and every bound that a search or a checker meets is compared with what the
// game has declared. So a false declaration gives an error, unless a hook hides the ends that would show it.
namespace zermelo::detail {

// Win, draw and loss are the case with three scores.
constexpr int sign_of(Outcome outcome) { return 1 - static_cast<int>(outcome); }

// Whether X's final score is `least` or more.
constexpr Question score_question(int least) { return {.margin = static_cast<std::int16_t>(least), .is_scored = true}; }

// How an end contradicts the declarations, or null. `score` is the outcome's sign where the game's is not asked for.
inline const char* flaw_in_end(const Declarations& declared, Outcome outcome, int score) {
    if (outcome == Outcome::draw && !declared.has_draws) return "is drawn, but the game declares that it has no draws";
    if (std::clamp(score, -1, 1) != sign_of(outcome)) return "has a score whose sign is not that of its outcome";
    if (std::abs(score) > std::max(declared.most_score, 1)) return "has a score beyond the declared most_score";
    return nullptr;
}

// The same for the bounds of a hook.
inline const char* flaw_in_bounds(const Declarations& declared, ScoreBounds bounds) {
    if (bounds.least > bounds.most) return "has score_bounds that contradict each other";
    if (declared.most_score > 0 && std::max(bounds.least, -bounds.most) > declared.most_score)
        return "has score_bounds beyond the declared most_score";
    return bounds == ScoreBounds{0, 0} ? flaw_in_end(declared, Outcome::draw, 0) : nullptr;
}

[[noreturn, gnu::cold]] inline void refuse_end(const std::string& position, const char* flaw) {
    throw Error("position \"" + position + "\" " + flaw + ".");
}

// `write_position` is called only for the Error of an end that contradicts the declarations.
[[gnu::always_inline]] inline Verdict verdict_at_end(const Declarations& declared, Outcome outcome, int score,
                                                     Question question, const auto& write_position) {
    if (const char* flaw = flaw_in_end(declared, outcome, score)) refuse_end(write_position(), flaw);
    return verdict_of(question.is_met_by(score));
}

}  // namespace zermelo::detail
