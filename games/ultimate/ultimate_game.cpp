#include "ultimate/ultimate_game.hpp"

#include "ultimate/ultimate_rules.hpp"
#include "zermelo/detail/game_of.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::games {

detail::GameKind ultimate_kind() {
    static constexpr std::array<detail::Named<UltimateRuleSet>, 3> rule_sets{{{UltimateRuleSet::standard, "standard"},
                                                                              {UltimateRuleSet::codingame, "codingame"},
                                                                              {UltimateRuleSet::playable, "playable"}}};
    const Parameter rules =
        Parameter::choice("rules", "codingame: with no line, more boards win; playable: won boards stay open",
                          detail::names_of(rule_sets));
    const auto make = [](const Spec& spec) {
        const UltimateRuleSet rule_set = value_named(rule_sets, spec.word("rules"), "rule set");
        return std::make_unique<GameOf<UltimateRules>>(spec.text(), UltimateRules(rule_set));
    };
    constexpr std::span<const Technique> techniques = detail::techniques_of<UltimateRules>();
    return {{"ultimate", "nine small boards; each move names the board for the reply", {rules}},
            make,
            {techniques.begin(), techniques.end()}};
}

}  // namespace zermelo::games
