#include "experiment/row.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "cli/plugins.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

std::string identity_from(std::string_view command, const Json& options, const Json& occurrence) {
    std::map<std::string, std::string> sorted;
    const Json flat = options.flatten();
    for (const auto& option : flat.items()) sorted[option.key()] = text_of(option.value());
    return json_text(Json::array({command, sorted, occurrence}));
}

std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("-_.,:=/+@").find(static_cast<char>(byte)) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
    return fmt::format("'{}'", boost::replace_all_copy(detail::blank_controls(text), "'", R"('\'')"));
}

}  // namespace

std::string identity_of(const Run& run) { return identity_from(run.command->name, run.options, run.occurrence); }

std::string identity_of(const Json& row) {
    return identity_from(text_of(row.at("command")), row.at("options"), row.value("occurrence", Json(1)));
}

std::string field_name(std::string_view key) {
    std::string name = detail::lower_case(key);
    std::ranges::replace(name, '-', '_');
    return name;
}

cli::Arguments::Values arguments_of(const cli::Command& command, const Json& options) {
    cli::Arguments::Values values;
    for (const cli::Option& option : options_of(command)) {
        const Json value = field_of(options, field_name(option.name));
        if (value.is_null() || value == false) continue;
        std::vector<std::string>& words = values[std::string(option.name)];
        if (option.may_repeat) {
            for (const Json& item : value) words.push_back(text_of(item));
        } else {
            words.push_back(value.is_boolean() ? "" : text_of(value, ","));
        }
    }
    if (const auto game = values.find("game"); game != values.end()) {
        std::string& spec = game->second.front();
        const Json parameters = field_of(options, "parameters");
        char separator = spec.find('=') == std::string::npos ? ':' : ',';
        for (const auto& parameter : parameters.items()) {
            spec += fmt::format("{}{}={}", std::exchange(separator, ','), parameter.key(), text_of(parameter.value()));
        }
    }
    return values;
}

std::string command_line(const cli::Command& command, const Json& options) {
    const cli::Arguments arguments(arguments_of(command, options));
    std::string line(command.name);
    for (const cli::Option& option : options_of(command)) {
        for (const std::string& value : arguments.all(option.name)) {
            line +=
                fmt::format(" --{}{}", option.name,
                            option.value.empty() || (option.is_output && value.empty()) ? "" : " " + shell_word(value));
        }
    }
    return line;
}

std::string describe(const Run& run) {
    const Json entry = field_of(run.options, "entry");
    return fmt::format("run {}{} ({}{})", run.number, run.label.empty() ? "" : ", " + detail::quote(run.label),
                       command_line(*run.command, run.options),
                       entry.is_null() ? "" : ", entry " + detail::quote(text_of(entry)));
}

cli::Options options_of(const cli::Command& command) { return cli::join({command.options, {cli::plugin_option()}}); }

FieldNames reported_fields(const cli::Command& command) {
    FieldNames names{"game", "position", "to_move", "status", "stopped", "seconds"};
    for (const FieldNames* own : {&command.fields.answers, &command.fields.signature, &command.fields.measured}) {
        names.insert(names.end(), own->begin(), own->end());
    }
    return names;
}

Json heading_of(const Run& run) {
    Json heading{{"run", run.number}};
    if (!run.label.empty()) heading["label"] = run.label;
    if (!run.source.empty()) heading["source"] = run.source;
    heading["command"] = run.command->name;
    return heading;
}

Json relabelled(const Json& row, const Run& run) {
    Json fresh = heading_of(run);
    for (const auto& field : row.items()) {
        if (field.key() != "run" && field.key() != "label" && field.key() != "source")
            fresh[field.key()] = field.value();
    }
    return fresh;
}

const Run& run_of(const Experiment& experiment, const Json& row) {
    return experiment.runs.at(row.at("run").get<std::size_t>() - 1);
}

const Json* find_field(const Json& row, std::string_view path) {
    const Json* value = &row;
    for (const std::string_view key : detail::split(path, ".")) {
        const auto found = value->find(std::string(key));
        if (found == value->end()) return nullptr;
        value = &*found;
    }
    return value;
}

Json field_of(const Json& row, std::string_view path) {
    const Json* value = find_field(row, path);
    return value != nullptr ? *value : Json();
}

bool is_unknown(const Json& row) { return !field_of(row, "stopped").is_null(); }

std::string text_of(const Json& value, std::string_view separator) {
    if (value.is_string()) return value;
    if (!value.is_array()) return value.is_null() ? "" : json_text(value);
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(text_of(item));
    const bool is_nested = !value.empty() && value.front().is_array();
    return fmt::format("{}", fmt::join(items, is_nested ? ", " : separator));
}

std::string json_text(const Json& value) {
    return detail::printable(value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool is_value(const Json& actual, const Json& named) {
    if (actual.is_null()) return named == "null" || named == "unknown";
    return text_of(actual) == text_of(named);
}

}  // namespace zermelo::experiment
