#pragma once

#include "explorer.hpp"
#include "local_server.hpp"

namespace zermelo::explorer {

// Answers one request, with an error if need be. docs/explorer.md has the routes.
void answer(Explorer& explorer, Exchange& exchange);

}  // namespace zermelo::explorer
