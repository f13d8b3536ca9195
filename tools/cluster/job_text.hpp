#pragma once

#include "cluster/job.hpp"
#include "text/json.hpp"

// Jobs and their results as JSON, for the wire and for the journal. docs/formats.md has the fields.
namespace zermelo::cluster {

using api::Json;

// Throws Error. The library would convert any number, even one that is negative or does not fit.
std::uint64_t read_whole(const Json& json, std::uint64_t least, std::uint64_t most);

Json json_of(const Game& game, const solvers::Job& job);
// Without the proof's steps.
Json json_of(const Game& game, const solvers::JobResult& result);

// Both throw Error, or what the JSON library does.
solvers::Job read_job(const Game& game, const Json& json);
solvers::JobResult read_result(const Game& game, const Position& position, const Json& json);

}  // namespace zermelo::cluster
