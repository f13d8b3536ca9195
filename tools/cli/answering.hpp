#pragma once

#include "command.hpp"
#include "text/pages.hpp"

// From a command's words to the positions that it answers, and from each answer to the console.
namespace zermelo::cli {

using shell::Call;
using shell::ExitCode;

// A result, ready to be printed.
struct Output {
    std::string text;
    ExitCode code = ExitCode::answered;
    std::string complaint = {};
    api::Json report = {};  // in place of the text, under --json or --csv
};

// It may run on any thread, if it has a context of its own.
using Answerer = std::function<Output(api::Context&, const api::GameRecord&)>;

// How a batch goes. A check goes on once nobody reads its results, since its exit code is its answer.
enum class Pace { side_by_side, in_turn, to_the_end };

// The request, with its progress shown and Ctrl-C as its stop.
template <class Described>
Described read_request(const Call& call) {
    Described request = api::read_options<Described>(call.given);
    request.options.stop = shell::interrupt();
    request.options.progress = shell::show_progress;
    return request;
}

// `page` is called only if neither JSON nor CSV is wanted.
Output output_of(const Call& call, const auto& result, const auto& page) {
    const ExitCode code = result.stopped.empty() ? ExitCode::answered : ExitCode::stopped;
    return call.wants_json() || call.given.contains("csv") ? Output{"", code, "", api::json_of(result)}
                                                           : Output{page(), code};
}

ExitCode print(const Output& output);

// Answers the position that the options give, or each one of a batch, until a signal comes. If there are
// `csv_fields`, those of each report are printed as a row of CSV.
ExitCode answer_positions(api::Context& context, const Answerer& answer, Pace pace = Pace::in_turn,
                          const std::vector<std::string>& csv_fields = {});

}  // namespace zermelo::cli
