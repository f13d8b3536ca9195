#pragma once

#include "experiment.hpp"

// A row is the JSON object that one run leaves in a record. docs/formats.md has its format.
namespace zermelo::experiment {

inline constexpr int record_format = 1;

// What finds a run's row, wherever it stands in the file or the record: its command, options and occurrence.
std::string identity_of(const Run& run);
std::string identity_of(const Json& row);

// An option's name in rows: node-limit is node_limit.
std::string field_name(std::string_view key);

// A run's options as its command takes them: the game with its parameters, and a list as one text.
Json given_to(const Command& command, const Json& options);
// Its own, and then those of the command line and the environment.
std::vector<std::string> plugins_of_run(const Json& given, const std::filesystem::path& folder,
                                        const std::vector<std::string>& outside);

// The run as a command line, which a shell would read as it stands.
std::string command_line(const Command& command, const Json& options);
// The same with its number and label, for messages.
std::string describe(const Run& run);

// The fields that a row takes from its command's report.
FieldNames reported_fields(const Command& command);
// The path of what a table shows under this name.
std::string shown_field(const Command& command, const std::string& name);

// The fields that are known before the run, and begin its row.
Json heading_of(const Run& run);
// A recorded row, with the number, label and source that the file now gives it.
Json relabelled(const Json& row, const Run& run);

// The run of a row that has been relabelled.
const Run& run_of(const Experiment& experiment, const Json& row);

// The field at a path such as outcomes.X, or null if there is none.
const Json* find_field(const Json& row, std::string_view path);
// The same, with JSON's null for none.
Json field_of(const Json& row, std::string_view path);

// Whether a limit stopped the run before its answer.
bool is_unknown(const Json& row);

// Whether a value is the one that a file names. A count may be given with or without quotes, and null as "null" or
// "unknown".
bool is_value(const Json& actual, const Json& named);

}  // namespace zermelo::experiment
