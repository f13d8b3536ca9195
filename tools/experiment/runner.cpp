#include "experiment/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "cli/interrupt.hpp"
#include "cli/plugins.hpp"
#include "cli/quantities.hpp"
#include "experiment/provenance.hpp"
#include "experiment/row.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

namespace fs = std::filesystem;

// While it lives, relative paths begin at the given folder. So a rule file's path is the same in every record.
class CurrentFolder {
public:
    explicit CurrentFolder(const fs::path& folder) { fs::current_path(folder); }
    ~CurrentFolder() {
        std::error_code ignored;
        fs::current_path(earlier_, ignored);
    }
    CurrentFolder(const CurrentFolder&) = delete;
    CurrentFolder& operator=(const CurrentFolder&) = delete;

private:
    fs::path earlier_ = fs::current_path();
};

cli::Arguments arguments_for(const Run& run) {
    cli::Arguments::Values values = arguments_of(*run.command, run.options);
    if (std::ranges::count(run.command->options, "threads", &cli::Option::name) != 0) values.insert({"threads", {"1"}});
    return cli::Arguments(std::move(values));
}

Json number_or_text(const std::string& text) {
    const Json parsed = Json::parse(text, nullptr, false);
    return (parsed.is_number_integer() || parsed.is_boolean()) && parsed.dump() == text ? parsed : Json(text);
}

// A name that the report may use is left to it: --perft 3 must not stand in for a count that a limit has stopped.
Json settings_of(const Run& run, const cli::Arguments& arguments, const detail::Recipe& recipe) {
    Json settings{{"game", recipe.spec.text()}, {"family", recipe.kind.name}};
    FieldNames taken = reported_fields(*run.command);
    taken.insert(taken.end(), {"run", "label", "source", "command", "family", "entry", "repeats", "occurrence",
                               "options", "format", "provenance"});
    const auto add = [&](const std::string& name, const Json& value) {
        if (!value.is_null() && std::ranges::count(taken, name) == 0) settings[name] = value;
    };
    for (const auto& [name, value] : recipe.spec.values()) add(name, number_or_text(value));
    for (const cli::Option& option : options_of(*run.command)) {
        const std::string name = field_name(option.name);
        const std::string fallback = arguments.get_or_fallback(option);
        add(name, run.options.value(name, fallback.empty() ? Json() : number_or_text(fallback)));
    }
    for (const char* name : {"entry", "repeats"}) {
        if (run.options.contains(name)) settings[name] = run.options[name];
    }
    return settings;
}

}  // namespace

Runner::Runner(const Experiment& experiment, const detail::Registry& outside)
    : folder_(fs::absolute(experiment.path).parent_path()), provenance_(describe_origin()) {
    provenance_["experiment"] = experiment.hash;
    // Each plugin adds a game, if only the line game of its topology.
    for (const detail::GameKind& kind : outside.games()) {
        if (!kind.plugin.empty()) outside_plugins_.push_back(fs::absolute(kind.plugin));
    }
}

void Runner::rehearse(Run& run) {
    const CurrentFolder within(folder_);
    report_of(run, true);
    const cli::Arguments arguments = arguments_for(run);
    const detail::Recipe recipe = registry_for(arguments).read_recipe(arguments.get("game").value());
    run.settings = settings_of(run, arguments, recipe);
    run.inputs = inputs_of(*run.command, arguments, recipe);
}

Json Runner::measure(const Run& run) {
    const CurrentFolder within(folder_);
    const cli::Arguments arguments = arguments_for(run);
    const detail::Recipe recipe = registry_for(arguments).read_recipe(arguments.get("game").value());

    Json row = heading_of(run);
    row.update(run.settings);
    const auto start = std::chrono::steady_clock::now();
    row.update(report_of(run, false));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (!row.contains("seconds")) row["seconds"] = cli::to_microseconds(taken.count());
    row["status"] = is_unknown(row) ? "unknown" : "answered";
    row["options"] = run.options;
    if (run.occurrence > 1) row["occurrence"] = run.occurrence;
    row["format"] = record_format;
    row["provenance"] = provenance_;
    row["provenance"]["inputs"] = inputs_of(*run.command, arguments, recipe);
    if (row["provenance"]["inputs"] != run.inputs) {
        throw Error("a file that it reads has changed since the experiment began.");
    }
    return row;
}

const detail::Registry& Runner::registry_for(const cli::Arguments& arguments) {
    const std::vector<std::string> own = arguments.all("plugin");
    if (!registries_.contains(own)) {
        std::vector<std::string> files = own;
        files.insert(files.end(), outside_plugins_.begin(), outside_plugins_.end());
        registries_.emplace(own, cli::load_registry(files));
    }
    return registries_.at(own);
}

Json Runner::report_of(const Run& run, bool is_rehearsal) {
    const std::atomic<bool>& interrupted = cli::catch_interrupts();
    cli::Trial trial{is_rehearsal, std::nullopt};
    if (run.options.contains("entry")) trial.batch_entry = text_of(run.options["entry"]);
    const cli::Arguments arguments = arguments_for(run);
    Json report;
    const cli::Console keeper([&](const Json& json, std::string_view /*text*/) { report = json; });
    run.command->run({arguments, registry_for(arguments), keeper, trial});
    // Even after the answer, a signal may have cut the line short.
    if (interrupted) throw Interrupted();
    // As it will be read back, without any bytes that are not UTF-8.
    return Json::parse(json_text(report));
}

Json Runner::inputs_of(const cli::Command& command, const cli::Arguments& arguments, const detail::Recipe& recipe) {
    std::map<std::string, std::string> hashes;
    const std::vector<std::string> own_plugins = arguments.all("plugin");
    for (const std::string& file : recipe.files) {
        // Where a plugin was installed is no part of the experiment.
        const bool is_outside = std::ranges::count(outside_plugins_, file) != 0;
        const bool is_plugin = is_outside || std::ranges::count(own_plugins, file) != 0;
        hashes[is_outside ? fs::path(file).filename().string() : file] = hash_of(file, is_plugin);
    }
    for (const cli::Option& option : command.options) {
        if (option.value != "FILE" || option.is_output) continue;
        for (const std::string& file : arguments.all(option.name)) hashes[file] = hash_of(file, false);
    }
    return hashes;
}

const std::string& Runner::hash_of(const std::string& path, bool is_plugin) {
    const fs::file_time_type modified = fs::last_write_time(path);
    Input& input = inputs_[path];
    if (input.hash.empty() || input.modified != modified)
        input = {modified, is_plugin ? detail::digest_of_plugin(path) : detail::digest_of_text_file(path)};
    return input.hash;
}

}  // namespace zermelo::experiment
