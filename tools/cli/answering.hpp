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

// `page` is called only if no JSON is wanted.
Output output_of(const Call& call, const auto& result, const auto& page) {
    return {call.wants_json() ? api::json_text(api::json_of(result)) + '\n' : page(),
            result.stopped.empty() ? ExitCode::answered : ExitCode::stopped};
}

ExitCode print(const Output& output);

// Answers the position that the options give, or each one of a batch, until a signal comes.
ExitCode answer_positions(api::Context& context, const Answerer& answer, Pace pace = Pace::in_turn);

}  // namespace zermelo::cli
