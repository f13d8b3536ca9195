#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

namespace po = boost::program_options;

po::options_description description_of(const Options& options) {
    po::options_description description(100);
    for (const Option& option : options) {
        const std::string name(option.name);
        const std::string help(option.help);
        if (option.value.empty()) {
            description.add_options()(name.c_str(), help.c_str());
        } else {
            description.add_options()(name.c_str(), po::value<std::string>()->value_name(std::string(option.value)),
                                      help.c_str());
        }
    }
    return description;
}

std::vector<po::option> parse(const Options& options, const std::vector<std::string>& words) {
    // No guessing from a prefix, which a new option would break; and no short options, so that "-1" is a value.
    namespace style = po::command_line_style;
    const po::options_description description = description_of(options);
    try {
        return po::command_line_parser(words)
            .options(description)
            .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
            .allow_unregistered()
            .run()
            .options;
    } catch (const po::error& error) {
        throw Error(fmt::format("{}.", error.what()));
    }
}

}  // namespace

Options join(std::initializer_list<Options> groups) {
    Options all;
    for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
    return all;
}

std::string describe(const Options& options) {
    std::ostringstream text;
    text << description_of(options);
    return text.str();
}

Arguments::Arguments(const Options& options, const std::vector<std::string>& words, bool takes_operands) {
    std::vector<std::string> names;
    for (const Option& option : options) names.push_back(fmt::format("--{}", option.name));

    for (const po::option& given : parse(options, words)) {
        const std::string value = given.value.empty() ? "" : given.value.front();
        if (given.position_key >= 0 && takes_operands) {
            operands_.push_back(value);
            continue;
        }
        if (given.position_key >= 0) {
            throw Error(
                fmt::format("stray word {}. Every value follows its option, as in --game torus3, and one with "
                            "spaces needs quotes, as in --moves \"4 0\".",
                            detail::quote(value)));
        }
        if (given.unregistered) {
            const std::string& meant = names[detail::choose("--" + given.string_key, names, "option")];
            throw Error(fmt::format("unknown option \"--{}\". Did you mean \"{}\"?", given.string_key, meant));
        }
        if (std::ranges::find(names, value) != names.end()) {
            throw Error(fmt::format("--{} needs a value, but the option {} follows it.", given.string_key, value));
        }
        if (has(given.string_key) && !std::ranges::find(options, given.string_key, &Option::name)->may_repeat) {
            throw Error(fmt::format("--{} is given twice. Give it once.", given.string_key));
        }
        values_[given.string_key].push_back(value);
    }
}

std::optional<std::string> Arguments::get(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::nullopt : std::optional(found->second.front());
}

std::vector<std::string> Arguments::all(std::string_view name) const {
    return has(name) ? values_.find(name)->second : std::vector<std::string>();
}

Arguments Arguments::without(const std::string& name) const {
    Arguments rest = *this;
    rest.values_.erase(name);
    return rest;
}

void Arguments::allow_one_of(std::initializer_list<std::string_view> names) const {
    std::vector<std::string_view> given(names);
    std::erase_if(given, [&](std::string_view name) { return !has(name); });
    if (given.size() > 1)
        throw Error(fmt::format("--{} cannot be used together. Give one of them.", fmt::join(given, " and --")));
}

}  // namespace zermelo::cli
