#pragma once

#include "zermelo/detail/registry.hpp"

namespace zermelo::games {

class UltimateRules;

detail::GameKind ultimate_kind();

}  // namespace zermelo::games
