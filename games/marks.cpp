#include "marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {

std::string read_mark_run(std::string_view text, std::size_t count, std::string_view what) {
    std::string marks;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
            case 'X':
            case 'x': marks += 'X'; break;
            case 'O':
            case 'o': marks += 'O'; break;
            case '.':
            case '-':
            case '_': marks += empty_mark; break;
            case ' ':
            case '\t': break;
            default:
                throw Error(fmt::format("{} has the unknown mark {}. Write X, the letter O, or . for a free cell.",
                                        what, detail::quote(detail::first_character(text.substr(i)))));
        }
    }
    if (marks.size() != count) {
        throw Error(fmt::format("{} ({}) should have {} marks, not {}. Write . for each free cell.", what,
                                detail::quote(text), count, marks.size()));
    }
    return marks;
}

Player side_to_move(std::string_view marks, std::optional<Player> claimed) {
    const auto xs = std::ranges::count(marks, 'X');
    const auto os = std::ranges::count(marks, 'O');
    if (xs == os) return claimed.value_or(Player::x);
    if (std::abs(xs - os) > 1) refuse_position(fmt::format("it has {} X and {} O, but the players take turns", xs, os));
    const Player side = xs > os ? Player::o : Player::x;
    if (claimed && claimed != side) {
        refuse_position(fmt::format("with {} X and {} O it is {} to move, not {}", xs, os, name(side), name(*claimed)));
    }
    return side;
}

void refuse_position(std::string_view cause) { throw Error(fmt::format("this position cannot arise: {}.", cause)); }

}  // namespace zermelo::games
