#include "zermelo/detail/notation.hpp"

#include "zermelo/detail/move_list.hpp"
#include "zermelo/error.hpp"

namespace zermelo {

Move Notation::read_move(const Position& position, std::string_view text) const {
    return detail::find_move(game_, position, text);
}

Position Notation::read_position_after(std::string_view /*text*/, std::optional<Player> /*to_move*/,
                                       std::string_view /*last_move*/) const {
    throw Error("in " + game_.spec() + " a position does not depend on the last move. Leave out --last-move.");
}

std::string Notation::respell(const Position& /*position*/, std::string_view /*moves*/,
                              std::string_view /*notation*/) const {
    throw Error(game_.spec() + " has only one notation for its moves. Leave out --notation.");
}

}  // namespace zermelo
