#include "cli/proofs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "catalog/verification.hpp"
#include "cli/draft_file.hpp"
#include "cli/file_lock.hpp"
#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "proof/prover.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

std::string scratch_proof_path() {
    std::string path = std::filesystem::temp_directory_path() / "zermelo-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) throw WriteError(path, errno);
    close(descriptor);
    return path;
}

// A sealed file may take half of what the cap leaves.
std::size_t memory_cap_for_file(std::size_t bytes) { return detail::program_memory + 2 * bytes; }

}  // namespace

void check_output_file(const Invocation& call, const detail::Recipe& recipe, std::string_view option) {
    const std::string path = call.arguments.get(option).value();
    if (path.empty() || path == "-") throw Error(fmt::format("--{} needs a file's name.", option));
    if (!call.trial) call.arguments.allow_one_of({option, "batch"});
    std::vector<std::string> inputs = recipe.files;
    for (const char* input : {"position-file", "batch", "weights"})
        inputs.push_back(call.arguments.get(input).value_or(""));
    refuse_to_replace(fmt::format("--{}", option), path, inputs);
    const std::optional<std::string> proof = call.arguments.get("proof");
    if (option != "proof" && proof && beside(*proof, "") == beside(path, "")) {
        throw Error(fmt::format("--{} and --proof name the same file. Give each its own.", option));
    }
    const DraftFile probe(path);
}

Option proof_option() {
    return {.name = "proof", .value = "FILE", .help = "write a proof, for zermelo verify", .is_output = true};
}

std::string exact_text(const Game& game, const Position& position) {
    std::string text = game.write_position(position);
    if (game.key(game.read_position(text, game.to_move(position))) == game.key(position)) return text;
    throw Error(fmt::format("no proof or job can name the position {}: {} reads that text as another position.",
                            detail::quote(text), game.spec()));
}

std::size_t ProofOutput::take_memory(solvers::SearchOptions& options) {
    constexpr std::size_t compressor_memory = std::size_t{2} << 20;
    const std::size_t memory = options.memory / 4;
    options.memory -= memory + compressor_memory;
    return memory;
}

ProofOutput::ProofOutput(const Invocation& call, const detail::Recipe& recipe, solvers::SearchOptions& options)
    : call_(call),
      recipe_(recipe),
      path_(call.arguments.get("proof").value()),
      is_scratch_(path_.empty() && call.trial),
      memory_(take_memory(options)) {
    if (is_scratch_) {
        path_ = scratch_proof_path();
        return;
    }
    check_output_file(call, recipe, "proof");
}

ProofOutput::~ProofOutput() {
    if (is_scratch_) std::remove(path_.c_str());
}

solvers::Stop ProofOutput::report(const Solution& solution, const StepWriter& write_steps, Json json,
                                  const std::string& page) const {
    Report proof = write(solution, write_steps);
    if (call_.trial) check(proof);
    const solvers::Stop stopped = proof.stopped != solvers::Stop::none ? proof.stopped : solution.result.stopped;
    json["stopped"] = json_of(stopped);
    json.update(proof.fields);
    call_.console.report(json, fmt::format("{}Proof:     {}\n", page, proof.sentence));
    if (proof.failure) std::rethrow_exception(proof.failure);
    return stopped;
}

ProofOutput::Report ProofOutput::write(const Solution& solution, const StepWriter& write_steps) const {
    const Game& game = solution.game;
    const solvers::Result& result = solution.result;
    Report report{{{"proof", nullptr}, {"proof_nodes", nullptr}, {"proof_bytes", nullptr}, {"proof_seconds", nullptr}},
                  "none is written, as nothing is proved"};
    const proof::Header header{game.spec(), recipe_.rule_file, exact_text(game, solution.position),
                               game.to_move(solution.position),
                               solvers::claims_of(game, solution.position, result.proved)};
    if (header.claims.empty() || (call_.trial && call_.trial->is_rehearsal)) return report;

    // It has the time limit again. A node limit is the search's alone: a proof has an end, since its claim is true.
    solvers::Budget budget({.seconds = read_limits(call_.arguments).seconds, .interrupt = call_.interrupt()});
    ProgressLine progress(budget);
    const solvers::Heartbeat heartbeat(budget, [&] { progress.show("writing the proof"); });
    try {
        DraftFile file(path_);
        proof::Writer writer([&](std::string_view bytes) { file.write(bytes); });
        writer.write(header);
        const std::optional<std::uint64_t> nodes =
            budget.poll() ? write_steps(header.claims, memory_, budget, writer) : std::nullopt;
        if (!nodes) {
            report.stopped = budget.stopped();
            report.sentence = "none is written. " + explain(report.stopped);
            return report;
        }
        const std::uint64_t bytes = writer.finish();
        file.commit();
        report.fields = {{"proof", is_scratch_ ? Json() : Json(path_)},
                         {"proof_nodes", *nodes},
                         {"proof_bytes", bytes},
                         {"proof_seconds", to_microseconds(budget.seconds())}};
        report.sentence = fmt::format(
            "{}{}: {} and {}, in {}", path_, result.stopped == solvers::Stop::none ? "" : ", of what is proved so far",
            write_count(*nodes, "node", "nodes"), write_count(bytes, "byte", "bytes"), write_seconds(budget.seconds()));
    } catch (const WriteError&) {
        report.sentence = "none is written";
        report.failure = std::current_exception();
    }
    return report;
}

void ProofOutput::check(Report& report) const {
    report.fields["proof_valid"] = nullptr;
    if (report.fields.at("proof_bytes").is_null()) return;
    const std::size_t memory_cap = read_memory_cap(call_.arguments);
    if (memory_cap_for_file(report.fields.at("proof_bytes")) > memory_cap) return;
    const solvers::Budget clock;
    const std::string file = read_sealed_file(path_, proof::proof_envelope, memory_cap);
    try {
        catalog::Verification(file, call_.registry, memory_cap).check();
        report.fields["proof_valid"] = true;
    } catch (const proof::Rejection& rejection) {
        report.fields["proof_valid"] = false;
        report.fields["proof_fault"] = rejection.what();
    } catch (const checker::OutOfMemory&) {
        return;
    }
    report.fields["verify_seconds"] = to_microseconds(clock.seconds());
}

std::string read_sealed_file(const std::string& path, const proof::Envelope& envelope, std::size_t memory_cap) {
    std::ifstream file;
    if (path != "-") file.open(path, std::ios::binary);
    std::istream& input = path == "-" ? std::cin : file;
    std::error_code is_a_pipe;
    const std::size_t size =
        path != "-" && std::filesystem::is_regular_file(path, is_a_pipe) ? std::filesystem::file_size(path) : 0;
    std::string bytes;
    std::string block(std::size_t{1} << 16, '\0');
    while (input && (bytes.empty() || bytes.starts_with(envelope.magic))) {
        bytes.append(block.data(), input.read(block.data(), std::ssize(block)).gcount());
        const std::size_t needed = memory_cap_for_file(std::max(size, bytes.size()));
        if (needed <= memory_cap || !bytes.starts_with(envelope.magic)) continue;
        throw Error(fmt::format("it takes over half of --memory. {}",
                                size == 0 ? "Raise that." : fmt::format("Give {}M or more.", (needed >> 20) + 1)));
    }
    if (!input && !input.eof()) throw Error(std::generic_category().message(errno) + ".");
    return bytes;
}

}  // namespace zermelo::cli
