#include "zermelo/detail/read_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

using Type = Parameter::Type;

std::string checked_integer(const Parameter& parameter, std::string_view value, const std::string& what) {
    if (parameter.least >= 0) return std::to_string(read_number(value, what, parameter.least, parameter.most));
    int number = 0;
    const auto [end, fault] = std::from_chars(value.begin(), value.end(), number);
    if (fault != std::errc{} || end != value.end() || number < parameter.least || number > parameter.most) {
        throw Error(
            fmt::format("{}: {} is not a number from {} to {}.", what, quote(value), parameter.least, parameter.most));
    }
    return std::to_string(number);
}

// The value in its one spelling.
std::string checked(const Parameter& parameter, std::string_view value, const std::string& game) {
    const std::string what = fmt::format("{}'s {}", game, parameter.name);
    switch (parameter.type) {
        case Type::number:
        case Type::size: return checked_integer(parameter, value, what);
        case Type::choice: return parameter.choices[choose(value, parameter.choices, "value for " + what)];
        default: return std::string(value);
    }
}

std::string full_text(const About& about, const Spec::Values& values) {
    std::string text = about.name;
    char separator = ':';
    for (const Parameter& parameter : about.parameters) {
        const std::string& value = values.at(parameter.name);
        if (parameter.hides_fallback && value == parameter.fallback) continue;
        text += fmt::format("{}{}={}", std::exchange(separator, ','), parameter.name, value);
    }
    return text;
}

void check_parameter(const Parameter& parameter, const std::string& game) {
    check_name(parameter.name, "parameter");
    const auto is_unfit = [](const std::string& value) {
        return value != trim(value) || value.find(',') != value.npos;
    };
    if (is_unfit(parameter.fallback) || std::ranges::any_of(parameter.choices, is_unfit)) {
        throw Error(fmt::format("a value of {}'s {} has a comma, or a space at its end.", game, parameter.name));
    }
    if (parameter.type == Type::board && parameter.name != "board") {
        throw Error(fmt::format("{}'s board is named {}. It must be \"board\".", game, quote(parameter.name)));
    }
    if (parameter.least > parameter.most || checked(parameter, parameter.fallback, game) != parameter.fallback) {
        throw Error(fmt::format("the default of {}'s {} is not one of its values.", game, parameter.name));
    }
}

}  // namespace

std::vector<Setting> read_settings(std::string_view text, std::string_view name) {
    std::vector<Setting> settings;
    if (trim(text).empty()) return settings;
    for (const std::string_view setting : split(text, ",")) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos) {
            throw Error(fmt::format("{} in the spec of {} is not of the form key=value.", quote(setting), name));
        }
        settings.push_back(
            {lower_case(trim(setting.substr(0, equals))), std::string(trim(setting.substr(equals + 1)))});
    }
    return settings;
}

Spec read_spec(const About& about, std::string_view size, const std::vector<Setting>& settings) {
    Spec::Values values;
    for (const auto& [key, value] : settings) {
        const Parameter& parameter =
            about.parameters[choose(key, names_of(about.parameters), about.name + " parameter")];
        if (!values.emplace(parameter.name, checked(parameter, value, about.name)).second) {
            throw Error(fmt::format("the spec of {} sets {} twice.", about.name, parameter.name));
        }
    }
    bool takes_size = size.empty();
    for (const Parameter& parameter : about.parameters) {
        const bool is_sized = parameter.type == Type::size && !size.empty();
        takes_size = takes_size || is_sized;
        if (!values.contains(parameter.name)) {
            values[parameter.name] = is_sized ? checked(parameter, size, about.name) : parameter.fallback;
        }
    }
    if (!takes_size) throw Error(fmt::format("{0} has no size to set. Write just \"{0}\".", about.name));
    return {full_text(about, values), values};
}

void check_about(const About& about) {
    check_name(about.name, "game or topology");
    std::set<std::string> keys;
    for (const Parameter& parameter : about.parameters) {
        check_parameter(parameter, about.name);
        if (!keys.insert(lower_case(parameter.name)).second) {
            throw Error(fmt::format("{} has two parameters named {}.", about.name, quote(parameter.name)));
        }
    }
}

}  // namespace zermelo::detail
