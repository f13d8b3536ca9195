#pragma once

#include <string>

namespace zermelo::detail {

// Loads the library at `path` for good, and returns its `symbol`, or null if it has none. Throws Error, also if the
// file has changed since it was first loaded.
void* load_symbol(const std::string& path, const char* symbol);

}  // namespace zermelo::detail
