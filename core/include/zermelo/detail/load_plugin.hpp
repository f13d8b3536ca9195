#pragma once

#include <string>
#include <vector>

#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/registry.hpp"
#include "zermelo/plugin_abi.h"

namespace zermelo::detail {

struct Plugin {
    std::vector<GameKind> games;
    std::vector<TopologyKind> topologies;
};

// What Zermelo does for a game that is played on one of its boards.
struct BoardServices {
    BoardFacts (*describe)(const Board&);
    // As Notation::retype. Throws Error.
    Retyped (*retype)(const Board&, std::string_view text, const PasteOptions&);
    // With a word on each cell.
    std::string (*draw)(const Board&, const std::vector<std::string>& words);
};

// It is equal for one file, by whatever path that was opened.
using PluginEntry = decltype(&zermelo_plugin_entry);

// Runs the library's code, and never unloads it. Both throw an Error that gives the cause, but not the file.
PluginEntry open_plugin(const std::string& path);
Plugin load_plugin(PluginEntry entry, const std::string& path, BoardServices services);

}  // namespace zermelo::detail
