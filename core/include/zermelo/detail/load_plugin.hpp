#pragma once

#include <string>
#include <vector>

#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/registry.hpp"

namespace zermelo::detail {

struct Plugin {
    const void* identity = nullptr;  // equal for one file, by whatever path it was loaded
    std::vector<GameKind> games;
    std::vector<TopologyKind> topologies;
};

// What Zermelo does for a game that is played on one of its boards.
struct BoardServices {
    BoardFacts (*describe)(const Board&);
    // A board as somebody has typed it, in the plain form. Throws Error.
    std::string (*retype)(const Board&, std::string_view text);
};

// Runs the library's code, and never unloads it. Throws an Error that gives the cause, but not the file.
Plugin load_plugin(const std::string& path, BoardServices services);

}  // namespace zermelo::detail
