#include "answering.hpp"

#include <fmt/format.h>

namespace zermelo::cli {
namespace {

// With or without --json, so that every line of the batch has its row.
Output bad_line(std::size_t number, const Error& error) {
    const std::string message = fmt::format("line {}: {}", number, error.what());
    return {api::json_text({{"error", message}, {"line", number}}) + '\n', ExitCode::bad_input, message};
}

ExitCode answer_batch(api::Context& context, const Answerer& answer, Pace pace) {
    // A bad notation is not the fault of a line.
    detail::read_spelled_moves(context.game(), context.game().start(std::nullopt), "", context.input.notation);
    detail::BatchFile file(context.input.batch, shell::interrupt());
    // Only now, so that Ctrl-C still ends a wait for a named pipe to open.
    shell::catch_interrupts();

    api::Batch batch(context, pace == Pace::side_by_side ? context.search_options.threads : 1);
    std::vector<detail::BatchFile::Entry> entries;
    std::vector<Output> outputs;
    std::size_t last_line = 0;
    ExitCode code = ExitCode::answered;
    const auto work = [&](std::size_t i, api::Context& lane) {
        outputs[i] = answer(lane, read_entry(lane.game(), entries[i].text, lane.input, lane.memory.cap));
    };
    const auto deliver = [&](std::size_t i, const std::optional<Error>& error) {
        last_line = entries[i].line;
        code = gravest(code, print(error ? bad_line(last_line, *error) : std::exchange(outputs[i], {})));
        if (pace != Pace::to_the_end) shell::require_reader();
        return !shell::interrupt().stop_requested();
    };
    try {
        do {
            shell::flush();
            if (pace != Pace::to_the_end) shell::require_reader();
            entries = file.read_some();
            outputs.resize(entries.size());
        } while (!entries.empty() && batch.answer(entries.size(), work, deliver));
    } catch (const shell::ReaderGone&) {
        return code;
    }
    if (!shell::interrupt().stop_requested()) {
        if (last_line == 0) shell::complain("the batch holds no position or move list.");
        return code;
    }
    return gravest(
        code, print({"", ExitCode::stopped,
                     last_line == 0
                         ? "stopped by a signal before the first position."
                         : fmt::format("stopped by a signal at line {}; no later line was answered.", last_line)}));
}

}  // namespace

ExitCode print(const Output& output) {
    shell::write(output.text);
    if (output.complaint.empty()) return output.code;
    shell::flush();
    shell::complain(output.complaint);
    return output.code;
}

ExitCode answer_positions(api::Context& context, const Answerer& answer, Pace pace) {
    if (!context.input.batch.empty()) return answer_batch(context, answer, pace);
    const api::GameRecord record = context.record();
    // Only now, so that Ctrl-C still ends a wait for input.
    shell::catch_interrupts();
    return print(answer(context, record));
}

}  // namespace zermelo::cli
