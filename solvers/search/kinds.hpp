#pragma once

#include <array>
#include <string_view>

#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {

// An enumerator that a user chooses by name. An enum has a table of these, in the order in which they are shown.
template <class Enum>
struct Kind {
    Enum value;
    std::string_view name;
    std::string_view summary = {};
};

template <class Enum, std::size_t Size>
constexpr std::string_view name_in(const std::array<Kind<Enum>, Size>& kinds, Enum value) {
    for (const Kind<Enum>& kind : kinds) {
        if (kind.value == value) return kind.name;
    }
    return {};
}

// Throws an Error that calls it a `what`, and suggests the nearest name.
template <class Enum, std::size_t Size>
Enum named_in(const std::array<Kind<Enum>, Size>& kinds, std::string_view name, std::string_view what) {
    return kinds[detail::choose(name, detail::names_of(kinds), what)].value;
}

}  // namespace zermelo::solvers
