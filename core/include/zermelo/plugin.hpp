#pragma once

#include "zermelo/detail/embed.hpp"
#include "zermelo/detail/export.hpp"
#include "zermelo/error.hpp"
#include "zermelo/grid.hpp"
#include "zermelo/rules.hpp"
#include "zermelo/spec.hpp"
#include "zermelo/topology.hpp"

// Makes this library a plugin with the given Rules and Topology classes. Write it once, outside any namespace.
// Each class has `static zermelo::About about()`, and is made from a `const zermelo::Spec&` or from nothing.
#define ZERMELO_PLUGIN(...)                                                       \
    extern "C" const zermelo_plugin* zermelo_plugin_entry(zermelo_reply* reply) { \
        return zermelo::detail::export_plugin<__VA_ARGS__>(reply);                \
    }
