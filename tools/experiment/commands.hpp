#pragma once

#include "text/form.hpp"

// The operations that a run may be.
namespace zermelo::experiment {

using api::Json;
using FieldNames = std::vector<std::string>;

// A command's JSON fields as an experiment treats them, but for game, position, to_move, stopped and seconds. A nested
// one is named by its path.
struct Fields {
    FieldNames answers = {};    // equal in every release, on any number of threads
    FieldNames signature = {};  // equal on one thread, until the search is changed
    FieldNames tabled = {};     // those that a report shows
    FieldNames measured = {};   // recorded, and never compared
    FieldNames later = {};      // part of the signature, unless a row is from a release that lacked them
    FieldNames lists = {};      // too long for a cell, where the option of the same name stands instead
};

// A run whose options and position are good. Nothing is searched until it is carried out.
struct ValidRun {
    api::SharedSetup setup;
    std::function<Json()> carry_out;
};

struct Command {
    std::string_view name;
    const api::OptionList& (*options)();
    // `given` may have a batch's `entry`, and its paths begin at `folder`. Throws Error.
    ValidRun (*validate)(const catalog::Catalog& catalog, const Json& given, const std::filesystem::path& folder,
                         const ProgressCallback& progress);
    Fields fields;
};

const std::vector<Command>& commands();

}  // namespace zermelo::experiment
