#pragma once

#include <algorithm>
#include <array>

#include "zermelo/detail/text.hpp"
#include "zermelo/rules.hpp"

// Tables that define each choice once, with the name that users type for it, in the order in which they are shown.
namespace zermelo::detail {

template <class Enum>
struct Named {
    Enum value;
    std::string_view name;
    std::string_view summary = {};
};

// `table` must list `value`.
template <class Enum, std::size_t Size>
constexpr std::string_view name_in(const std::array<Named<Enum>, Size>& table, Enum value) {
    return std::ranges::find(table, value, &Named<Enum>::value)->name;
}

// Throws an Error that calls it a `what`, and suggests the nearest name.
template <class Enum, std::size_t Size>
Enum value_named(const std::array<Named<Enum>, Size>& table, std::string_view name, std::string_view what) {
    return table[choose(name, names_of(table), what)].value;
}

// The bit of a technique, for Question::uses. A name that is not listed does not compile.
consteval unsigned technique_bit(std::span<const Technique> techniques, std::string_view name) {
    unsigned bit = 0;
    while (techniques[bit].name != name) ++bit;
    return bit;
}

}  // namespace zermelo::detail
