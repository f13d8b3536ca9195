#include "commands.hpp"

#include <unistd.h>

#include "console.hpp"
#include "text/pages.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::experiment {
namespace {

using api::Context;
using api::GameRecord;

Json report_of(const catalog::Catalog& /*catalog*/, Context& context, const GameRecord& record, const auto& options) {
    return json_of(run(context, record, options));
}

// A list is recorded as its length, and the hash of the text that `lines` prints.
Json report_of(const catalog::Catalog& /*catalog*/, Context& context, const GameRecord& record,
               const LinesOptions& options) {
    if (!api::asks_for_list(options)) return json_of(run(context, record, options));
    api::LineCursor cursor(context, record.end, options);
    detail::Digest digest;
    while (const std::vector<Move>* moves = cursor.next()) digest.add(api::row_of(context.game(), *moves));
    Json report = json_of(cursor.listing());
    if (report["stopped"].is_null()) {
        report.erase("stopped");
        report.update({{"digest", digest.text()}, {"stopped", nullptr}});
    }
    return report;
}

// An answer that is only partly known is null, so that a higher limit cannot contradict it.
Json report_of(const catalog::Catalog& /*catalog*/, Context& context, const GameRecord& record,
               const AnalyzeOptions& options) {
    const api::Analyzed analyzed = run(context, record, options);
    Json report = json_of(analyzed);
    if (options.evaluate) return report;
    Json answers{{options.review ? "mistakes" : "move_values", Json::array()}};
    for (const ReviewedMove& move : analyzed.review) {
        if (move.mistake == true) answers["mistakes"].push_back(move.ply);
    }
    for (const MoveValue& move : analyzed.moves)
        answers["move_values"].push_back(move.move_name + '=' + api::note_of(move, analyzed.to_move));
    if (!options.review) api::add_best_moves(answers, analyzed);
    for (const auto& answer : answers.items())
        report[answer.key()] = analyzed.stopped.empty() ? answer.value() : Json();
    return report;
}

Json report_of(const catalog::Catalog& /*catalog*/, Context& context, const GameRecord& record,
               const TabulateOptions& options) {
    Json report = json_of(run(context, record, options));
    // A row names the file as the experiment does.
    report.erase("table");
    return report;
}

// A proof is checked at once.
Json report_of(const catalog::Catalog& catalog, Context& context, const GameRecord& record,
               const SolveOptions& options) {
    const api::Solved solved = run(context, record, options);
    if (!solved.failure.empty()) throw Error(solved.failure);
    Json report = json_of(solved);
    if (!options.proof.empty()) report["proof_valid"] = nullptr;
    if (solved.proof.empty()) return report;
    try {
        const solvers::Budget clock;
        const Verification verification = api::verify_file(catalog, solved.proof, {.memory = options.memory});
        report["proof_valid"] = verification.valid;
        if (!verification.valid) report["proof_fault"] = verification.reason;
        report["verify_seconds"] = detail::to_microseconds(clock.seconds());
    } catch (const api::TooLarge&) {
        report["proof_valid"] = nullptr;
    }
    return report;
}

template <class Options>
ValidRun validate(const catalog::Catalog& catalog, const Json& given, const std::filesystem::path& folder,
                  const ProgressCallback& progress) {
    auto request = api::read_options<api::Request<Options>>(given, folder);
    if (given.contains("entry")) request.input.entry = api::text_of(given["entry"]);
    // The user has said which columns hold the moves.
    request.input.is_only_moves = given.contains("column");
    if constexpr (requires { request.options.stop; }) {
        request.options.stop = shell::interrupt();
        request.options.progress = progress;
    }
    const auto context = std::make_shared<Context>(prepare(catalog, request));
    const GameRecord record = context->record();
    if constexpr (requires { request.options.rank; }) api::ranked_moves(*context, record, request.options);
    return {context->setup, [=, &catalog] { return report_of(catalog, *context, record, request.options); }};
}

// For a proof of which only the verdict is wanted. It is deleted with the last pointer.
std::shared_ptr<const std::string> scratch_file() {
    std::string path = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "zermelo-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) throw detail::WriteError(path, errno);
    close(descriptor);
    return {new std::string(path), [](const std::string* file) {
                std::remove(file->c_str());
                delete file;
            }};
}

ValidRun validate_solve(const catalog::Catalog& catalog, const Json& given, const std::filesystem::path& folder,
                        const ProgressCallback& progress) {
    if (given.contains("checkpoint"))
        throw Error("an experiment keeps no checkpoint. It goes on from its last finished run.");
    if (!given.contains("proof")) return validate<SolveOptions>(catalog, given, folder, progress);
    const std::string name = given["proof"].is_boolean() ? "" : api::text_of(given["proof"]);
    if (name == "-") throw Error("--proof needs a file's name.");
    const std::shared_ptr<const std::string> scratch = name.empty() ? scratch_file() : nullptr;
    Json with_file = given;
    with_file["proof"] = scratch ? *scratch : name;
    const ValidRun valid = validate<SolveOptions>(catalog, with_file, folder, progress);
    return {valid.setup, [=] {
                Json report = valid.carry_out();
                // A row names the file as the experiment does.
                if (!report["proof"].is_null()) report["proof"] = scratch ? Json() : Json(name);
                return report;
            }};
}

}  // namespace

const std::vector<Command>& commands() {
    using api::options_of;
    using api::Request;
    static const std::vector<Command> all{
        {"solve", options_of<Request<SolveOptions>>, validate_solve,
         Fields{.answers = {"result", "possible", "plies", "wins", "score", "winning_line"},
                .signature = {"nodes", "best_move", "line", "line_complete", "solver", "threads", "proof_nodes",
                              "proof_valid"},
                .tabled = {"wins", "score", "result", "plies", "nodes", "proof_nodes", "proof_bytes", "proof_valid"},
                .measured = {"proof", "proof_bytes", "proof_seconds", "verify_seconds"},
                .later = {"best_move_name", "line_names", "winning_line_names"}}},
        {"analyze", options_of<Request<AnalyzeOptions>>, validate<AnalyzeOptions>,
         Fields{.answers = {"result", "possible", "plies", "score", "best_moves", "best_move_names", "move_values",
                            "mistakes"},
                .signature = {"nodes", "best_move", "best_move_name", "line", "line_names", "line_complete", "solver",
                              "threads", "estimate"},
                .tabled = {"score", "result", "plies", "best_move_names", "mistakes", "estimate", "nodes"},
                .lists = {"moves", "review"}}},
        {"lines", options_of<Request<LinesOptions>>, validate<LinesOptions>,
         Fields{.answers = {"policy", "up_to_symmetry", "count", "digest", "index", "line", "result"},
                .tabled = {"count", "digest", "index", "line", "result"}}},
        {"count", options_of<Request<CountOptions>>, validate<CountOptions>,
         Fields{.answers = {"positions", "positions_up_to_symmetry", "symmetries_known", "games", "outcomes.X",
                            "outcomes.draw", "outcomes.O", "plies", "perft"},
                .tabled = {"positions", "positions_up_to_symmetry", "games", "outcomes.X", "outcomes.draw",
                           "outcomes.O", "perft"}}},
        {"tabulate", options_of<Request<TabulateOptions>>, validate<TabulateOptions>,
         Fields{.answers = {"result", "possible", "plies", "positions", "positions_up_to_symmetry", "symmetries_known",
                            "outcomes.X", "outcomes.draw", "outcomes.O", "longest"},
                .tabled = {"result", "plies", "positions", "outcomes.X", "outcomes.draw", "outcomes.O", "longest"},
                .measured = {"nodes", "threads", "bytes"}}},
        {"info", options_of<Request<InfoOptions>>, validate<InfoOptions>,
         Fields{.answers = {"name", "cells", "lines", "symmetries", "symmetries_known", "gluing.left_right",
                            "gluing.top_bottom", "line_list"},
                .tabled = {"cells", "lines", "symmetries"},
                .later = {"rules_text", "has_draws", "has_score"}}}};
    return all;
}

}  // namespace zermelo::experiment
