#include "moving/moving_game.hpp"

#include "moving/moving_rules.hpp"
#include "zermelo/detail/game_of.hpp"

namespace zermelo::games {
namespace {

std::unique_ptr<Game> make_moving_game(const Spec& spec, Motion motion, std::string_view marks) {
    return std::make_unique<GameOf<MovingRules>>(spec.text(), MovingRules(spec.board(), motion, spec.integer(marks)));
}

}  // namespace

detail::GameKind vanishing_kind() {
    return {{"vanishing",
             "stones in a row, where each new mark past the last few removes its owner's oldest",
             {Parameter::board(), Parameter::number("keep", "the marks that each side keeps", 3, 1, OwnMarks::most)}},
            [](const Spec& spec) { return make_moving_game(spec, Motion::vanishing, "keep"); }};
}

detail::GameKind morris_kind() {
    return {{"morris",
             "stones in a row, where each side places a few men and then moves them",
             {Parameter::board(), Parameter::number("men", "those of each side", 3, 1, OwnMarks::most),
              Parameter::choice("step", "a man moves to an adjacent free cell; to any", {"adjacent", "any"})}},
            [](const Spec& spec) {
                return make_moving_game(spec, spec.word("step") == "any" ? Motion::any : Motion::adjacent, "men");
            }};
}

}  // namespace zermelo::games
