#include "row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "plugins.hpp"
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

Json given_to(const Command& command, const Json& options) {
    Json given = Json::object();
    for (const api::Option& option : command.options()) {
        const Json value = field_of(options, option.name);
        if (value.is_null() || value == false) continue;
        const bool is_list = value.is_array() && option.kind != api::Option::Kind::plugins;
        given[std::string(option.name)] = is_list ? Json(text_of(value, ",")) : value;
    }
    if (!given.contains("game")) return given;
    std::string spec = text_of(given["game"]);
    const Json parameters = field_of(options, "parameters");
    char separator = spec.find('=') == std::string::npos ? ':' : ',';
    for (const auto& parameter : parameters.items())
        spec += fmt::format("{}{}={}", std::exchange(separator, ','), parameter.key(), text_of(parameter.value()));
    given["game"] = spec;
    return given;
}

std::vector<std::string> plugins_of_run(const Json& given, const std::filesystem::path& folder,
                                        const std::vector<std::string>& outside) {
    std::vector<std::string> plugins;
    for (const Json& file : field_of(given, "plugin")) plugins.push_back(folder / text_of(file));
    plugins.insert(plugins.end(), outside.begin(), outside.end());
    if (!plugins.empty()) shell::report_uncaught_exceptions();
    return plugins;
}

std::string command_line(const Command& command, const Json& options) {
    const Json given = given_to(command, options);
    std::string line(command.name);
    for (const api::Option& option : command.options()) {
        // JSON iterates over a lone value as over a list of one.
        for (const Json& value : field_of(given, option.name))
            line += ' ' + option.flag() + (value.is_boolean() ? "" : ' ' + shell_word(text_of(value)));
    }
    return line;
}

std::string describe(const Run& run) {
    const Json entry = field_of(run.options, "entry");
    return fmt::format("run {}{} ({}{})", run.number, run.label.empty() ? "" : ", " + detail::quote(run.label),
                       command_line(*run.command, run.options),
                       entry.is_null() ? "" : ", entry " + detail::quote(text_of(entry)));
}

FieldNames reported_fields(const Command& command) {
    FieldNames names{"game", "position", "to_move", "status", "stopped", "seconds"};
    for (const FieldNames* own : {&command.fields.answers, &command.fields.signature, &command.fields.measured,
                                  &command.fields.later, &command.fields.lists}) {
        names.insert(names.end(), own->begin(), own->end());
    }
    return names;
}

std::string shown_field(const Command& command, const std::string& name) {
    return std::ranges::count(command.fields.lists, name) != 0 ? "options." + name : name;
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

bool is_value(const Json& actual, const Json& named) {
    if (actual.is_null()) return named == "null" || named == "unknown";
    return text_of(actual) == text_of(named);
}

}  // namespace zermelo::experiment
