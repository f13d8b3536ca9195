#include "sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "console.hpp"
#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

constexpr std::uint64_t most_repeats = 1000;

using OptionKind = api::Option::Kind;

// One key's values. Each is a few options, to be merged into a run's.
using Axis = std::vector<Json>;

// A run, and the axes that multiply it. The first changes slowest.
struct Sweep {
    Run base;
    std::vector<Axis> axes;

    double size() const {
        double runs = 1;
        for (const Axis& axis : axes) runs *= static_cast<double>(axis.size());
        return runs;
    }
};

// A [[run]], or one of its cases with all that it inherits.
struct Block {
    Section keys;
    Section parameters;
    Section expect;

    explicit Block(const Section& table)
        : keys(table), parameters(table.table("parameters")), expect(table.table("expect")) {}

    Block with(const Section& one_case) const {
        if (const Section::Entry* inner = one_case.find("cases")) one_case.refuse(*inner, "a case cannot have cases.");
        Block merged(one_case);
        merged.keys.inherit(keys);
        merged.parameters.inherit(parameters);
        merged.expect.inherit(expect);
        return merged;
    }
};

// A lone value is a list of one.
Json swept_values(const Section& section, const Section::Entry& entry) {
    const Json value = section.value(entry);
    if (value.empty()) section.refuse(entry, "the list is empty, so nothing would run.");
    return value.is_array() ? value : Json::array({value});
}

std::vector<const Command*> commands_of(const Section& keys) {
    const Section::Entry* entry = keys.find("command");
    if (entry == nullptr) keys.refuse(R"(the run has no "command". Add a line such as: command = "solve")");
    std::vector<const Command*> chosen;
    for (const Json& name : swept_values(keys, *entry)) {
        try {
            chosen.push_back(&commands()[detail::choose(text_of(name), detail::names_of(commands()), "command")]);
        } catch (const Error& error) {
            keys.refuse(*entry, error.what());
        }
    }
    return chosen;
}

void check_value(const api::Option& option, const Json& value) {
    if (option.kind == OptionKind::flag && !value.is_boolean()) throw Error("true or false is needed, without quotes.");
    // JSON iterates over a lone value as over a list of one.
    for (const Json& item : value) {
        if (item.is_array()) throw Error("lists nest at most two deep: the outer one sweeps.");
        if (option.kind != OptionKind::flag && option.kind != OptionKind::output && item.is_boolean())
            throw Error("a value is needed, not true or false.");
        if (option.names_files() && item == "-") throw Error("a run cannot read the standard input. Name a file.");
    }
    if (option.names_files() && option.kind != OptionKind::plugins && value.is_array())
        throw Error("a run reads one such file.");
}

Axis option_axis(const api::Option& option, const Json& values) {
    if (option.name == "column" && values.size() > 1) throw Error("give each column of a batch a run of its own.");
    Axis axis;
    for (const Json& value : values) {
        check_value(option, value);
        axis.push_back({{option.name, value}});
    }
    return axis;
}

// A record knows a run by its entry, and for a line such as "XO./.X./...,label" that has always been the whole line.
std::string entry_of(const detail::BatchRow& row, const detail::BatchShape& shape) {
    const bool is_board_with_labels = shape.columns.separator == ',' && shape.columns.end() == 1 && !row.is_quoted &&
                                      row.entry.find('/') != std::string::npos;
    const std::string line = fmt::to_string(fmt::join(row.fields, ","));
    return is_board_with_labels && line.rfind('/') < row.entry.size() && shape.header_line == 0
               ? std::string(detail::trim(line))
               : row.entry;
}

Axis repeats_axis(const Json& values) {
    Axis axis;
    for (const Json& value : values) {
        axis.push_back({{"repeats", detail::read_number(text_of(value), "the number of repeats", 1, most_repeats)}});
    }
    return axis;
}

std::vector<Axis> axes_of(const Block& block, const Command& command) {
    const api::OptionList& options = command.options();
    std::vector<std::string> names;
    for (const api::Option& option : options) names.emplace_back(option.name);
    names.insert(names.end(), {"command", "parameters", "repeats", "expect", "cases", "label", "source"});
    block.keys.allow_only(names, fmt::format("key for {}", command.name),
                          " A game's own keys go in parameters = { k = 4 }.");

    std::map<toml::source_position, Axis> by_place;
    for (const Section::Entry& entry : block.keys.entries()) {
        const std::size_t index = std::ranges::find(names, entry.key) - names.begin();
        if (index >= options.size() && entry.key != "repeats") continue;
        const Json values = swept_values(block.keys, entry);
        try {
            by_place[entry.node->source().begin] =
                index < options.size() ? option_axis(options[index], values) : repeats_axis(values);
        } catch (const Error& error) {
            block.keys.refuse(entry, error.what());
        }
    }
    for (const Section::Entry& entry : block.parameters.entries()) {
        for (const Json& value : swept_values(block.parameters, entry)) {
            if (value.is_array()) block.parameters.refuse(entry, "a parameter cannot be a list of lists.");
            by_place[entry.node->source().begin].push_back({{"parameters", {{entry.spelling, value}}}});
        }
    }
    std::vector<Axis> axes;
    for (auto& [place, axis] : by_place) axes.push_back(std::move(axis));
    return axes;
}

Json expectations_of(const Section& expect, const Command& command) {
    FieldNames fields = reported_fields(command);
    std::erase_if(fields, [](std::string_view field) { return field.ends_with("seconds"); });
    Json expected = Json::object();
    for (const Section::Entry& leaf : expect.leaves()) {
        std::string field;
        try {
            field = fields[detail::choose(leaf.key, fields, fmt::format("field of {}", command.name))];
        } catch (const Error& error) {
            expect.refuse(leaf, error.what());
        }
        expected[field] = expect.value(leaf);
    }
    return expected;
}

void refuse_shared_outputs(const std::vector<Run>& runs) {
    std::map<std::filesystem::path, const Run*> writers;
    for (const Run& run : runs) {
        for (const api::Option& option : run.command->options()) {
            const Json path = option.kind == OptionKind::output ? field_of(run.options, option.name) : Json();
            if (path.is_null() || path.is_boolean()) continue;
            const auto [first, is_new] = writers.emplace(std::filesystem::path(text_of(path)).lexically_normal(), &run);
            if (is_new) continue;
            throw Error(
                fmt::format("{} and {} would write the same file. Give each its own, or set {} = true to keep none.",
                            describe(*first->second), describe(run), option.name));
        }
    }
}

// Nothing is multiplied out until the size of the whole is known.
class SweepList {
public:
    SweepList(std::filesystem::path folder, std::vector<std::string> outside_plugins)
        : folder_(std::move(folder)), outside_plugins_(std::move(outside_plugins)) {}

    void add(const Block& block) {
        for (const Command* command : commands_of(block.keys)) {
            // Without "Run" before its braces, g++ 12 destroys the base twice when the axes throw.
            Sweep sweep{Run{.command = command, .line = block.keys.line()}, axes_of(block, *command)};
            list_entries(block, sweep);
            sweep.base.label = block.keys.text("label");
            sweep.base.source = block.keys.text("source");
            sweep.base.expect = expectations_of(block.expect, *command);
            size_ += sweep.size();
            if (size_ > most_runs) {
                block.keys.refuse(
                    fmt::format("with this sweep the file has {:.0f} runs, and the limit is {}. Shorten "
                                "its lists, or split the file.",
                                size_, most_runs));
            }
            sweeps_.push_back(std::move(sweep));
        }
    }

    std::vector<Run> runs() const {
        std::vector<Run> runs;
        for (const Sweep& sweep : sweeps_) multiply(sweep.base, sweep.axes, runs);
        std::map<std::string, int> seen;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            runs[i].number = i + 1;
            runs[i].occurrence = ++seen[identity_of(runs[i])];
        }
        return runs;
    }

private:
    // Each entry of a batch is a run of its own, and so is saved as it finishes. The sweep's first run reads the table.
    void list_entries(const Block& block, Sweep& sweep) const {
        const auto batches =
            std::ranges::find_if(sweep.axes, [](const Axis& axis) { return axis.front().contains("batch"); });
        if (batches == sweep.axes.end()) return;
        Json options = Json::object();
        for (const Axis& axis : sweep.axes) options.merge_patch(axis.front());
        try {
            for (const Json& batch : std::exchange(*batches, {})) {
                options.merge_patch(batch);
                add_entries(given_to(*sweep.base.command, options), *batches);
            }
        } catch (const Error& error) {
            block.keys.refuse(*block.keys.find("batch"), error.what());
        }
    }

    void add_entries(const Json& given, Axis& axis) const {
        const catalog::Catalog catalog(plugins_of_run(given, folder_, outside_plugins_), 1, folder_);
        // `count` has the options that choose positions, and a cap on memory.
        const auto request = api::read_options<api::Request<CountOptions>>(given, folder_);
        const api::Context context = prepare(catalog, request);
        const std::string batch = text_of(given["batch"]);
        const std::size_t before = axis.size();
        detail::BatchFile file(context.game(), request.input, context.memory.cap);
        for (auto rows = file.read_some(); !rows.empty(); rows = file.read_some()) {
            for (const detail::BatchRow& row : rows) {
                if (!row.fault.empty())
                    throw Error(fmt::format("line {} of {}: {}", row.line, detail::quote(batch), row.fault));
                axis.push_back({{"batch", batch}, {"entry", entry_of(row, file.shape())}});
                if (row.to_move) axis.back()["to_move"] = name(*row.input(request.input).to_move);
            }
            if (axis.size() > most_runs) throw Error(fmt::format("the limit is {} runs.", most_runs));
        }
        if (!file.shape().note.empty()) shell::complain(batch + ": " + file.shape().note);
        if (axis.size() == before) throw Error(fmt::format("{} holds no position or move list.", detail::quote(batch)));
    }

    static void multiply(const Run& base, const std::vector<Axis>& axes, std::vector<Run>& runs) {
        std::vector<Run> product{base};
        for (const Axis& axis : axes) {
            std::vector<Run> longer;
            for (const Run& run : product) {
                for (const Json& options : axis) longer.emplace_back(run).options.merge_patch(options);
            }
            product = std::move(longer);
        }
        std::ranges::move(product, std::back_inserter(runs));
    }

    std::filesystem::path folder_;
    std::vector<std::string> outside_plugins_;
    std::vector<Sweep> sweeps_;
    double size_ = 0;
};

}  // namespace

std::vector<Run> read_runs(const std::vector<Section>& tables, const std::filesystem::path& folder,
                           const std::vector<std::string>& outside_plugins) {
    SweepList sweeps(folder, outside_plugins);
    for (const Section& table : tables) {
        const Block block(table);
        const std::vector<Section> cases = table.tables("cases");
        if (cases.empty()) sweeps.add(block);
        for (const Section& one_case : cases) sweeps.add(block.with(one_case));
    }
    std::vector<Run> runs = sweeps.runs();
    refuse_shared_outputs(runs);
    return runs;
}

}  // namespace zermelo::experiment
