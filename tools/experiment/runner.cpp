#include "runner.hpp"

#include <sys/utsname.h>

#include <fstream>

#include "command.hpp"
#include "row.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::experiment {
namespace {

namespace fs = std::filesystem;

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
        if (line.starts_with("model name")) return std::string(detail::trim(line.substr(line.find(':') + 1)));
    }
    // Linux names no model on Arm.
    utsname system{};
    uname(&system);
    return system.machine;
}

// A run has one thread, unless it names a number.
Json given_by(const Run& run) {
    Json given = given_to(*run.command, run.options);
    given.emplace("threads", 1);
    if (run.options.contains("entry")) given["entry"] = run.options["entry"];
    return given;
}

Json number_or_text(const std::string& text) {
    const Json parsed = Json::parse(text, nullptr, false);
    return (parsed.is_number_integer() || parsed.is_boolean()) && parsed.dump() == text ? parsed : Json(text);
}

// A name that the report may use is left to it: --perft 3 must not stand in for a count that a limit has stopped.
Json settings_of(const Run& run, const Json& given, const detail::Recipe& recipe) {
    Json settings{{"game", recipe.spec.text()}, {"family", recipe.kind.name}};
    FieldNames taken = reported_fields(*run.command);
    taken.insert(taken.end(), {"run", "label", "source", "command", "family", "entry", "repeats", "occurrence",
                               "options", "format", "provenance"});
    const auto add = [&](const std::string& name, const Json& value) {
        if (!value.is_null() && std::ranges::count(taken, name) == 0) settings[name] = value;
    };
    for (const auto& [name, value] : recipe.spec.values()) add(name, number_or_text(value));
    for (const api::Option& option : run.command->options()) {
        const std::string name(option.name);
        const Json fallback = option.fallback.empty() ? Json() : number_or_text(option.fallback);
        add(name, run.options.value(name, given.value(name, fallback)));
    }
    for (const char* name : {"entry", "repeats"}) {
        if (run.options.contains(name)) settings[name] = run.options[name];
    }
    return settings;
}

}  // namespace

Runner::Runner(const Experiment& experiment, std::vector<std::string> outside_plugins)
    : folder_(experiment.path.parent_path()),
      provenance_{{"version", ZERMELO_VERSION},    {"commit", shell::built_commit()},
                  {"compiler", ZERMELO_COMPILER},  {"build", ZERMELO_BUILD_TYPE},
                  {"processor", processor_name()}, {"cores", solvers::available_cores()},
                  {"experiment", experiment.hash}},
      outside_plugins_(std::move(outside_plugins)) {
    note_use(experiment.path, Use::read);
}

void Runner::validate(Run& run) {
    const Json given = given_by(run);
    const api::SharedSetup setup = validated(run, given).setup;
    if (shell::interrupt().stop_requested()) throw Interrupted();
    run.settings = settings_of(run, given, setup->recipe);
    run.inputs = inputs_of(*run.command, given, *setup);
}

Json Runner::measure(const Run& run, const ProgressCallback& progress) {
    const Json given = given_by(run);
    std::unique_lock lock(mutex_);
    const ValidRun valid = validated(run, given, progress);
    lock.unlock();
    Json row = heading_of(run);
    row.update(run.settings);
    const solvers::Budget clock;
    // As it will be read back, without any bytes that are not UTF-8.
    row.update(Json::parse(json_text(valid.carry_out())));
    // Even after the answer, a signal may have cut the line short.
    if (shell::interrupt().stop_requested()) throw Interrupted();
    row.emplace("seconds", detail::to_microseconds(clock.seconds()));
    row["status"] = is_unknown(row) ? "unknown" : "answered";
    row["options"] = run.options;
    if (run.occurrence > 1) row["occurrence"] = run.occurrence;
    row["format"] = record_format;
    row["provenance"] = provenance_;
    lock.lock();
    row["provenance"]["inputs"] = inputs_of(*run.command, given, *valid.setup);
    if (row["provenance"]["inputs"] != run.inputs) {
        throw Error("a file that it reads has changed since the experiment began.");
    }
    return row;
}

ValidRun Runner::validated(const Run& run, const Json& given, const ProgressCallback& progress) {
    const std::vector<std::string> plugins = plugins_of_run(given, folder_, outside_plugins_);
    // One game is kept, since all of them count towards each run's memory.
    return run.command->validate(catalogs_.try_emplace(plugins, plugins, 1, folder_).first->second, given, folder_,
                                 progress);
}

Json Runner::inputs_of(const Command& command, const Json& given, const catalog::Setup& setup) {
    std::map<std::string, std::string> hashes;
    if (!setup.rule_file.empty()) hashes[setup.recipe.files.back()] = hash_of(setup.rule_file, false);
    for (const std::string& plugin : setup.recipe.plugins()) {
        // Where a plugin from outside was installed is no part of the experiment.
        std::string name = fs::path(plugin).filename();
        for (const Json& own : field_of(given, "plugin")) name = folder_ / text_of(own) == plugin ? text_of(own) : name;
        hashes[name] = hash_of(plugin, true);
    }
    for (const api::Option& option : command.options()) {
        const std::string file = text_of(field_of(given, option.name));
        if (option.kind == api::Option::Kind::input && !file.empty())
            hashes[file] = hash_of(folder_ / file, option.name == "weights" || option.name == "table");
        if (option.kind == api::Option::Kind::output && field_of(given, option.name).is_string())
            note_use(folder_ / file, Use::written);
    }
    return hashes;
}

void Runner::note_use(const fs::path& file, Use use) {
    if (uses_.try_emplace(fs::weakly_canonical(fs::absolute(file)), use).first->second == use) return;
    throw Error(fmt::format("a proof or a table would overwrite {}, which the experiment reads. Name another file.",
                            detail::quote(file.string())));
}

const std::string& Runner::hash_of(const std::string& path, bool is_binary) {
    note_use(path, Use::read);
    const fs::file_time_type modified = fs::last_write_time(path);
    Input& input = inputs_[path];
    if (input.hash.empty() || input.modified != modified)
        input = {modified, is_binary ? detail::digest_of_binary_file(path) : detail::digest_of_text_file(path)};
    return input.hash;
}

}  // namespace zermelo::experiment
