#include "zermelo/detail/game.hpp"

#include "zermelo/error.hpp"

namespace zermelo {

Position Game::read_position_after(std::string_view /*text*/, std::optional<Player> /*to_move*/,
                                   std::string_view /*last_move*/) const {
    throw Error("in " + spec() + " a position does not depend on the last move. Leave out --last-move.");
}

std::string Game::respell(const Position& /*position*/, std::string_view /*moves*/,
                          std::string_view /*notation*/) const {
    throw Error(spec() + " has only one notation for its moves. Leave out --notation.");
}

}  // namespace zermelo
