#pragma once

// Tables that define each technique or rule once, with the name that users type for it.

#include <algorithm>
#include <array>
#include <string_view>

#include "zermelo/detail/text.hpp"
#include "zermelo/rules.hpp"

namespace zermelo::games {

// The bit of a technique, for Question::uses. A name that is not listed does not compile.
consteval unsigned technique_bit(std::span<const Technique> techniques, std::string_view name) {
    unsigned bit = 0;
    while (techniques[bit].name != name) ++bit;
    return bit;
}

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

// Throws an Error that suggests the nearest name of a `what`.
template <class Value, std::size_t Size>
Value value_named(const std::array<Named<Value>, Size>& table, std::string_view name, std::string_view what) {
    return table[detail::choose(name, detail::names_of(table), what)].value;
}

// `table` must list `value`.
template <class Value, std::size_t Size>
std::string_view name_in(const std::array<Named<Value>, Size>& table, Value value) {
    return std::ranges::find(table, value, &Named<Value>::value)->name;
}

}  // namespace zermelo::games
