#pragma once

#include "experiment.hpp"

// The fields of rows, as people read them.
namespace zermelo::experiment {

// What a header calls a field: its quantity and its unit, such as "time (s)", or the name of its option.
std::string heading_text(std::string_view field);
// A field as tables show it. What a limit has left open reads "unknown", and the effort spent on it "> 1000".
std::string cell_text(const Json& row, std::string_view field);
// The geometric mean of a field, likewise. Null unless every row has a number there, and none is negative.
std::optional<std::string> mean_text(const std::vector<const Json*>& rows, std::string_view field);
// Several fields' values, between commas.
std::string label_text(const Json& row, const FieldNames& fields);

struct Group {
    std::string label;
    std::vector<const Json*> rows;
};

// The rows by their label_text, in the order in which those first appear.
std::vector<Group> group_by(const std::vector<const Json*>& rows, const FieldNames& fields);

// A user's text with a space for every control character.
std::string one_line(std::string_view text);

}  // namespace zermelo::experiment
