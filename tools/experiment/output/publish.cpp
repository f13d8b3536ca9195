#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "output/formats.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::experiment {
namespace {

namespace fs = std::filesystem;

constexpr const char* csv_name = "results.csv";
constexpr const char* report_name = "report.md";
constexpr const char* table_name = "table.tex";

// It ends a plot's file, and holds its name: a copy under another name is the user's own.
std::string plot_mark(const fs::path& file) { return fmt::format("<?zermelo {}?>", file.filename().string()); }

bool is_own_plot(const fs::path& file) {
    if (file.extension() != ".svg" || !fs::is_regular_file(file)) return false;
    std::ifstream text(file);
    const std::string mark = plot_mark(file);
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(mark)) return true;
    }
    return false;
}

void delete_plots_but(const std::vector<const Plot*>& kept, const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (std::ranges::count(kept, name, &Plot::file_name) == 0 && is_own_plot(entry)) fs::remove(entry);
    }
}

// Returns those that it has drawn.
std::vector<const Plot*> draw_plots(const Experiment& experiment, const std::vector<Json>& rows, const fs::path& folder,
                                    Findings& findings) {
    std::vector<const Plot*> drawn;
    bool has_failed = false;
    for (const Plot& plot : experiment.plots) {
        try {
            if (const std::optional<std::string> svg = svg_of(plot, rows)) {
                detail::replace_file(folder / plot.file_name, fmt::format("{}{}\n", *svg, plot_mark(plot.file_name)));
                drawn.push_back(&plot);
                continue;
            }
            findings.push_back({Finding::Kind::note, fmt::format("{} is not drawn: no row has {} and a number for {}.",
                                                                 plot.file_name, plot.x, plot.y)});
        } catch (const Error& error) {
            findings.push_back(
                {Finding::Kind::error, fmt::format("{} is not drawn: {}", plot.file_name, error.what())});
            has_failed = true;
        }
    }
    if (!has_failed) delete_plots_but(drawn, folder);
    return drawn;
}

}  // namespace

std::vector<fs::path> foreign_files(const Experiment& experiment, const fs::path& folder, bool has_record) {
    std::vector<fs::path> files;
    if (!has_record) files = {folder / csv_name, folder / report_name, folder / table_name};
    for (const Plot& plot : experiment.plots) files.push_back(folder / plot.file_name);
    std::erase_if(files, [](const fs::path& file) { return !fs::exists(file) || is_own_plot(file); });
    return files;
}

Findings publish(const Experiment& experiment, const std::vector<Json>& rows, const fs::path& folder) {
    detail::replace_file(folder / csv_name, csv_of(experiment, rows));
    detail::replace_file(folder / table_name, latex_of(experiment, rows));
    Findings findings;
    for (const Pivot& pivot : experiment.pivots) {
        if (!rows_of_pivot(experiment, pivot, rows).empty()) continue;
        findings.push_back(
            {Finding::Kind::note,
             fmt::format("the pivot at line {} is left out: no row meets its \"where\" and has its fields.",
                         pivot.line)});
    }
    detail::replace_file(folder / report_name,
                         markdown_of(experiment, rows, draw_plots(experiment, rows, folder, findings)));
    return findings;
}

}  // namespace zermelo::experiment
