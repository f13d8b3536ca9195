#include "ultimate/ultimate_rules.hpp"
#include "zermelo/detail/embed.hpp"

// docs/solvers.md has the commands that made them.
ZERMELO_EMBED(standard_weights, ZERMELO_WEIGHTS "/standard.weights")
ZERMELO_EMBED(codingame_weights, ZERMELO_WEIGHTS "/codingame.weights")
ZERMELO_EMBED(playable_weights, ZERMELO_WEIGHTS "/playable.weights")

namespace zermelo::games {

Declarations UltimateRules::declarations() const {
    switch (rule_set_) {
        case UltimateRuleSet::codingame: return {.weights = codingame_weights()};
        case UltimateRuleSet::playable: return {.weights = playable_weights()};
        case UltimateRuleSet::standard: break;
    }
    return {.weights = standard_weights()};
}

}  // namespace zermelo::games
