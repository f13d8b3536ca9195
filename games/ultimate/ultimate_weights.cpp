#include "ultimate/ultimate_rules.hpp"

// Defines `bytes`, which holds a file of weights/, and its `size`. docs/solvers.md has the commands that made them.
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names.
#define ZERMELO_EMBED(rule_set, bytes, size)                                        \
    asm(".pushsection .rodata\n" #bytes ": .incbin \"" ZERMELO_WEIGHTS "/" rule_set \
        ".weights\"\n"                                                              \
        "1: .balign 4\n" #size ": .long 1b - " #bytes "\n.popsection");             \
    extern "C" [[gnu::visibility("hidden")]] const char bytes[];                    \
    extern "C" [[gnu::visibility("hidden")]] const std::uint32_t size;
// NOLINTEND(bugprone-macro-parentheses)

ZERMELO_EMBED("standard", zermelo_standard_weights, zermelo_standard_size)
ZERMELO_EMBED("codingame", zermelo_codingame_weights, zermelo_codingame_size)
ZERMELO_EMBED("playable", zermelo_playable_weights, zermelo_playable_size)

namespace zermelo::games {

std::string_view UltimateRules::weights() const {
    switch (rule_set_) {
        case UltimateRuleSet::codingame: return {zermelo_codingame_weights, zermelo_codingame_size};
        case UltimateRuleSet::playable: return {zermelo_playable_weights, zermelo_playable_size};
        case UltimateRuleSet::standard: break;
    }
    return {zermelo_standard_weights, zermelo_standard_size};
}

}  // namespace zermelo::games
