#pragma once

#include <string>

#include "zermelo/detail/registry.hpp"

namespace zermelo::games {

// Reads a game of claiming cells from a TOML file. Throws an Error that names the file, the line and the key;
// or, before it is parsed, the memory that it would need.
detail::RuleFile read_rule_file(const std::string& path, std::size_t memory_cap);

// The same from its text. `path` is only its name.
detail::RuleFile parse_rule_file(const std::string& path, const std::string& text, std::size_t memory_cap);

}  // namespace zermelo::games
