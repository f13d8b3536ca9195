#include "answering.hpp"

#include <fmt/format.h>

#include "text/csv.hpp"

namespace zermelo::cli {
namespace {

using Names = std::vector<std::string>;

// The batch's own names stay as they are.
std::string csv_header(const Names& own, const Names& fields) {
    std::vector<api::Json> cells(own.begin(), own.end());
    for (std::string name : fields) {
        while (std::ranges::count(own, name) != 0) name.insert(0, "zermelo_");
        cells.emplace_back(name);
    }
    return api::csv_line(cells);
}

std::string csv_row(const Names& own, const api::Json& report, const Names& fields) {
    std::vector<api::Json> cells(own.begin(), own.end());
    for (const std::string& name : fields) cells.push_back(report.value(name, api::Json()));
    return api::csv_line(cells);
}

// Turns the report into text, with the row's own columns.
Output with_columns(Output output, const detail::BatchFile& file, const detail::BatchRow& row,
                    const Names& csv_fields) {
    if (output.report.is_null()) return output;
    if (csv_fields.empty()) {
        for (auto& [name, text] : file.other_columns(row)) output.report["columns"][name] = std::move(text);
        output.text = api::json_text(output.report) + '\n';
    } else {
        output.text = csv_row(file.own_columns(row), output.report, csv_fields);
    }
    output.report = nullptr;
    return output;
}

// With or without --json, so that every line of the batch has its row.
Output bad_line(std::size_t number, const Error& error, bool is_csv) {
    const std::string message = fmt::format("line {}: {}", number, error.what());
    api::Json report{{"error", message}};
    if (!is_csv) report["line"] = number;
    return {"", ExitCode::bad_input, message, report};
}

ExitCode answer_batch(api::Context& context, const Answerer& answer, Pace pace, const Names& csv_fields) {
    detail::BatchFile file(context.game(), context.input, context.memory.cap, {}, shell::interrupt());
    // Only now, so that Ctrl-C still ends a wait for a named pipe to open.
    shell::catch_interrupts();
    std::vector<detail::BatchRow> rows = file.read_some();
    if (!file.shape().note.empty()) shell::complain(file.shape().note);
    if (!csv_fields.empty()) shell::write(csv_header(file.shape().names, csv_fields));

    api::Batch batch(context, pace == Pace::side_by_side ? context.search_options.threads : 1);
    std::vector<Output> outputs;
    std::size_t last_line = 0;
    ExitCode code = ExitCode::answered;
    const auto work = [&](std::size_t i, api::Context& lane) {
        const api::GameRecord record = read_record(lane.game(), rows[i].input(lane.input), lane.memory.cap);
        outputs[i] = with_columns(answer(lane, record), file, rows[i], csv_fields);
    };
    const auto deliver = [&](std::size_t i, const std::optional<Error>& error) {
        last_line = rows[i].line;
        if (error)
            outputs[i] = with_columns(bad_line(last_line, *error, !csv_fields.empty()), file, rows[i], csv_fields);
        code = gravest(code, print(std::exchange(outputs[i], {})));
        if (pace != Pace::to_the_end) shell::require_reader();
        return !shell::interrupt().stop_requested();
    };
    try {
        for (; !rows.empty(); rows = file.read_some()) {
            outputs.resize(rows.size());
            if (!batch.answer(rows.size(), work, deliver)) break;
            shell::flush();
            if (pace != Pace::to_the_end) shell::require_reader();
        }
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
    shell::write(output.report.is_null() ? output.text : api::json_text(output.report) + '\n');
    if (output.complaint.empty()) return output.code;
    shell::flush();
    shell::complain(output.complaint);
    return output.code;
}

ExitCode answer_positions(api::Context& context, const Answerer& answer, Pace pace, const Names& csv_fields) {
    if (!context.input.batch.empty()) return answer_batch(context, answer, pace, csv_fields);
    const api::GameRecord record = context.record();
    // Only now, so that Ctrl-C still ends a wait for input.
    shell::catch_interrupts();
    Output output = answer(context, record);
    if (!csv_fields.empty())
        output.text = csv_header({}, csv_fields) + csv_row({}, std::exchange(output.report, {}), csv_fields);
    return print(output);
}

}  // namespace zermelo::cli
