#include "zermelo/detail/expansion.hpp"

#include <fmt/core.h>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

void refuse_position_without_moves(const std::string& position) {
    throw Error(fmt::format("the game's rules give position {} neither an outcome nor a move.", quote(position)));
}

void refuse_endless_play() {
    throw Error(fmt::format("play goes on for more than {} plies, the most that Zermelo follows.", max_plies));
}

}  // namespace zermelo::detail
