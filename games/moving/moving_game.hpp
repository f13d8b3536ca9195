#pragma once

#include "zermelo/detail/registry.hpp"

namespace zermelo::games {

detail::GameKind vanishing_kind();
detail::GameKind morris_kind();

}  // namespace zermelo::games
