#pragma once

#include "values.hpp"

namespace zermelo::python {

// A catalog that offers a game in Python, under the name "python". `rules` is a Rules of zermelo/_game.py. The caller
// has the GIL, and the game takes it whenever it is asked, on any thread. What its methods raise passes through
// unchanged.
std::shared_ptr<const catalog::Catalog> catalog_with(const py::object& rules, std::size_t memory_cap);

}  // namespace zermelo::python
