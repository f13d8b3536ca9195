#include "zermelo/spec.hpp"

#include <fmt/core.h>

#include <utility>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo {
namespace {

// The value in its one spelling.
std::string checked(const Parameter& parameter, std::string_view value, const std::string& game) {
    const std::string what = fmt::format("{}'s {}", game, parameter.name);
    if (!parameter.choices.empty())
        return parameter.choices[detail::choose(value, parameter.choices, "value for " + what)];
    return std::to_string(detail::read_number(value, what, parameter.least, parameter.most));
}

}  // namespace

Spec::Spec(std::string name, std::vector<Parameter> parameters, std::string_view size, std::string_view settings)
    : name_(std::move(name)), parameters_(std::move(parameters)) {
    bool has_size = false;
    for (const Parameter& parameter : parameters_) {
        has_size = has_size || parameter.is_size;
        values_.push_back(parameter.is_size && !size.empty() ? checked(parameter, size, name_) : parameter.fallback);
    }
    if (!size.empty() && !has_size) throw Error(fmt::format("{0} has no size to set. Write just \"{0}\".", name_));
    if (settings.empty()) return;

    std::vector<bool> given(parameters_.size());
    for (const std::string_view setting : detail::split(settings, ",")) {
        const std::vector<std::string_view> sides = detail::split(setting, "=");
        if (sides.size() != 2) {
            throw Error(
                fmt::format("{} in the spec of {} is not of the form key=value.", detail::quote(setting), name_));
        }
        const std::size_t i = index_of(detail::trim(sides[0]));
        if (given[i]) throw Error(fmt::format("the spec of {} sets {} twice.", name_, parameters_[i].name));
        given[i] = true;
        values_[i] = checked(parameters_[i], detail::trim(sides[1]), name_);
    }
}

std::size_t Spec::index_of(std::string_view key) const {
    return detail::choose(key, detail::names_of(parameters_), name_ + " parameter");
}

const std::string& Spec::word(std::string_view key) const { return values_[index_of(key)]; }

int Spec::integer(std::string_view key) const { return std::stoi(word(key)); }

std::string Spec::text() const {
    std::string text = name_;
    char separator = ':';
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].hides_fallback && values_[i] == parameters_[i].fallback) continue;
        text += fmt::format("{}{}={}", std::exchange(separator, ','), parameters_[i].name, values_[i]);
    }
    return text;
}

}  // namespace zermelo
