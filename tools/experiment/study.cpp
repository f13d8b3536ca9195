#include "study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "console.hpp"
#include "limits.hpp"
#include "output/formats.hpp"
#include "row.hpp"
#include "views.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

void show_progress(const Experiment& experiment, std::size_t done, std::string_view next) {
    const std::size_t left = experiment.runs.size() - done;
    shell::tell(fmt::format("[{} done, {} left] {}", done, left, next));
}

void append(Findings& findings, const Findings& more) { findings.insert(findings.end(), more.begin(), more.end()); }

bool breaks_answer(const Finding& finding) { return finding.kind < Finding::Kind::unmatched; }

std::string describe_stray(const Json& row) {
    return fmt::format("{} with {}", detail::quote(text_of(row.at("command"))), json_text(row.at("options")));
}

[[noreturn]] void refuse_loss(std::string_view cause, std::string_view loss) {
    throw Error(fmt::format("{} Give another --out, or --replace to {}.", cause, loss));
}

// A plugin's bytes differ from one build to the next, so they are no part of a signature.
Finding input_finding(const std::string& file) {
    return {file.ends_with(".so") ? Finding::Kind::note : Finding::Kind::signature,
            fmt::format("{} has changed since the record was made.", detail::quote(file))};
}

}  // namespace

Study::Study(const std::string& path, const std::vector<std::string>& outside_plugins, int jobs)
    : experiment_(read_experiment(path, outside_plugins)), runner_(experiment_, outside_plugins), jobs_(jobs) {
    for (Run& run : experiment_.runs) {
        try {
            runner_.validate(run);
        } catch (const Error& error) {
            throw Error(fmt::format("{}, line {}, {}: {}", path, run.line, describe(run), error.what()));
        }
    }
    resolve_views(experiment_);
}

void Study::open_to_run(const std::filesystem::path& folder, bool may_replace) {
    open_to_update(folder, may_replace);
    for (const Run& run : experiment_.runs) {
        const Json* row = record_->find(run);
        if (may_replace || row == nullptr || changed_inputs(run, *row).empty()) continue;
        refuse_loss(
            fmt::format("{} has changed since {} was recorded in {}.", detail::quote(changed_inputs(run, *row).front()),
                        describe(run), record_->path().string()),
            "run such rows again");
    }
}

void Study::open_to_update(const std::filesystem::path& folder, bool may_replace) {
    const Record& record = record_.emplace(folder, Record::Access::write, experiment_.runs);
    if (may_replace) return;
    if (const auto files = foreign_files(experiment_, folder, record.exists()); !files.empty()) {
        refuse_loss(fmt::format("{} is already there, and is no part of a record.", files.front().string()),
                    "overwrite it");
    }
    if (const std::vector<const Json*> strays = record.strays(); !strays.empty()) {
        const std::string stray = identity_without_limits(*strays.front());
        const auto differs_in_limits = [&](const Run& run) { return identity_without_limits(run) == stray; };
        const std::string_view hint = std::ranges::any_of(experiment_.runs, differs_in_limits)
                                          ? " Only its limits differ. A row is kept when a limit is raised, but not "
                                            "when it is lowered or made a list."
                                          : "";
        refuse_loss(fmt::format("{} has {} that {} does not ask for, such as {}.{}", record.path().string(),
                                detail::write_count(strays.size(), "row", "rows"), experiment_.path.string(),
                                describe_stray(*strays.front()), hint),
                    "drop such rows");
    }
}

void Study::open_to_check(const std::filesystem::path& folder) {
    if (!record_.emplace(folder, Record::Access::read, experiment_.runs).exists()) {
        throw Error(
            fmt::format("{} has no record: there is no {}. Make one with \"zermelo experiment run\", or name its "
                        "folder with --out.",
                        experiment_.path.string(), record_->path().string()));
    }
}

Summary Study::run() {
    std::vector<Json> kept;
    std::vector<const Run*> pending;
    for (const Run& run : experiment_.runs) {
        const Json* row = current_row(run);
        // A row that has met a lower limit stays until the run has a new one.
        if (row != nullptr) kept.push_back(*row);
        if (row == nullptr || identity_of(*row) != identity_of(run)) pending.push_back(&run);
    }
    record_->replace_all(kept);

    Summary summary;
    summary.done = summary.kept = experiment_.runs.size() - pending.size();
    carry_out(pending, true, summary, [&](const Run& run, const Json& row) {
        const Json* earlier = record_->find(run);
        const Findings found =
            earlier != nullptr ? compare_rows(run, *earlier, row, "its row from a lower limit") : Findings();
        if (std::ranges::none_of(found, breaks_answer)) return record_->add(row);
        append(summary.findings, found);
    });
    for (const Run& run : experiment_.runs) {
        const Json* row = record_->find(run);
        if (row == nullptr) continue;
        if (is_unknown(*row)) ++summary.unknown;
        append(summary.findings, faults_in(run, *row));
    }
    write_results(summary.findings);
    return summary;
}

Summary Study::check(bool updates) {
    Summary summary;
    std::set<std::string> changed;
    std::vector<const Run*> all;
    for (const Run& run : experiment_.runs) all.push_back(&run);

    carry_out(all, updates, summary, [&](const Run& run, const Json& row) {
        Findings found{{Finding::Kind::unmatched, describe(run) + " is not in the record.", run.number}};
        if (const Json* recorded = record_->find(run)) {
            found = compare_rows(run, *recorded, row, "the record");
            for (const std::string& file : changed_inputs(run, *recorded)) changed.insert(file);
        }
        if (updates && std::ranges::none_of(found, breaks_answer) && field_of(row, "proof_valid") != false) {
            record_->add(row);
            ++summary.recorded;
        }
        if (is_unknown(row)) ++summary.unknown;
        append(summary.findings, found);
        append(summary.findings, faults_in(run, row));
    });
    for (const std::string& file : changed) summary.findings.push_back(input_finding(file));
    for (const Json* stray : record_->strays()) {
        summary.findings.push_back(
            {Finding::Kind::unmatched, fmt::format("the record's {} is not in the file{}.", describe_stray(*stray),
                                                   updates ? ", and is dropped" : "")});
    }
    if (updates) write_results(summary.findings);
    return summary;
}

// A run with several threads of its own has the machine to itself, after the others.
void Study::carry_out(std::vector<const Run*> runs, bool repeats, Summary& summary, const Taker& take) {
    const auto alone = std::stable_partition(runs.begin(), runs.end(), [&](const Run* run) {
        return jobs_ > 1 && text_of(run->options.value("threads", Json(1))) == "1";
    });
    try {
        carry_out_on(jobs_, {runs.begin(), alone}, repeats, summary, take);
        carry_out_on(1, {alone, runs.end()}, repeats, summary, take);
    } catch (const Interrupted&) {
        summary.is_interrupted = true;
    }
    std::ranges::stable_sort(summary.findings, [](const Finding& a, const Finding& b) { return a.run < b.run; });
    show_progress(experiment_, summary.done, experiment_.path.string());
}

// The threads take turns at all but the measuring.
void Study::carry_out_on(int threads, std::span<const Run* const> runs, bool repeats, Summary& summary,
                         const Taker& take) {
    std::mutex mutex;
    const ProgressCallback progress = threads == 1 ? shell::show_progress : ProgressCallback();
    const auto work = [&] {
        std::unique_lock lock(mutex);
        try {
            while (!runs.empty()) {
                const Run& run = *runs.front();
                runs = runs.subspan(1);
                show_progress(experiment_, summary.done, describe(run));
                Findings findings;
                lock.unlock();
                const std::optional<Json> row =
                    measure(run, repeats ? run.options.value("repeats", 1) : 1, progress, findings);
                lock.lock();
                append(summary.findings, findings);
                if (!row) continue;
                take(run, *row);
                ++summary.done;
            }
        } catch (...) {
            if (!lock) lock.lock();
            runs = {};
            throw;
        }
    };
    if (threads == 1 || runs.empty()) return work();
    solvers::make_thread_pool(threads)->share(threads - 1, work);
}

// Empty if the run fails, or contradicts itself. The other runs are still worth having.
std::optional<Json> Study::measure(const Run& run, int repeats, const ProgressCallback& progress, Findings& findings) {
    std::vector<Json> rows;
    try {
        for (int i = 0; i < repeats; ++i) rows.push_back(runner_.measure(run, progress));
    } catch (const Error& error) {
        findings.push_back({Finding::Kind::error, fmt::format("{}: {}", describe(run), error.what()), run.number});
        return std::nullopt;
    }
    const Findings contradictions = contradictions_among(run, rows);
    append(findings, contradictions);
    return contradictions.empty() ? std::optional(median_row(std::move(rows))) : std::nullopt;
}

// Null unless the run has a row that was made from the files as they are now.
const Json* Study::current_row(const Run& run) const {
    const Json* row = record_->find(run);
    return row != nullptr && changed_inputs(run, *row).empty() ? row : nullptr;
}

void Study::write_results(Findings& findings) {
    std::vector<Json> rows;
    for (const Run& run : experiment_.runs) {
        if (const Json* row = record_->find(run)) rows.push_back(relabelled(*row, run));
    }
    record_->replace_all(rows);
    append(findings, publish(experiment_, rows, record_->folder()));
}

}  // namespace zermelo::experiment
