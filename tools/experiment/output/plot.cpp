#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "output/cells.hpp"
#include "output/formats.hpp"
#include "process.hpp"
#include "row.hpp"
#include "views.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

// Between single quotes gnuplot misreads a quote at the start, or two in a row. Between double quotes it runs what is
// in backquotes, unless they are written in octal. (It would read four digits of a number that begins with 0.)
std::string gnuplot_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : one_line(text)) {
        if (byte == '\\' || byte == '`' || byte == '@') {
            quoted += fmt::format("\\{:o}", int{byte});
        } else {
            quoted += byte == '"' ? "\\\"" : std::string{byte};
        }
    }
    return quoted + '"';
}

// gnuplot cuts a tick's label at 50 bytes, even within a character, and a long name in the key leaves the plot no room.
std::string shortened(std::string_view label) {
    constexpr std::size_t kept_at_each_end = 22;
    if (label.size() <= 2 * kept_at_each_end + 3) return std::string(label);
    const auto start_of_character = [&](std::size_t place) {
        while (place > 0 && (label[place] & 0xC0) == 0x80) --place;
        return place;
    };
    return fmt::format("{}…{}", label.substr(0, start_of_character(kept_at_each_end - 1)),
                       label.substr(start_of_character(label.size() - kept_at_each_end)));
}

// Large counts are decimal strings.
std::optional<double> number_in(const Json& row, std::string_view field) {
    const Json value = field_of(row, field);
    if (value.is_number()) return value.get<double>();
    const std::string text = text_of(value);
    double number = 0;
    const bool is_count =
        detail::is_digits(text) && std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
    return is_count ? std::optional(number) : std::nullopt;
}

// A gnuplot script. An axis of numbers gets lines; on one of names, each series' points stand side by side.
class Drawing {
public:
    Drawing(const Plot& plot, const std::vector<const Json*>& rows)
        : plot_(plot), series_(group_by(rows, plot.series)) {
        script_ = fmt::format(R"(set encoding utf8
set terminal svg size 900,540 font 'sans-serif,14' background 'white' noenhanced
set title {} font ',17'
set xlabel {}
set ylabel {}
set border 3
set tics nomirror out
set grid ytics linetype 1 linecolor '#dddddd'
set key outside right top Left reverse
)",
                              gnuplot_text(plot.title), gnuplot_text(heading_text(plot.x)),
                              gnuplot_text(heading_text(plot.y)));
        set_x_axis(rows);
        script_ += plot.is_logarithmic ? "set logscale y\nset format y '%.10g'\n"
                                       : "set yrange [*<0:0<*]\nset format y '%.10g'\n";
        for (std::size_t i = 0; i < series_.size(); ++i) add_series(i);
        if (std::ranges::any_of(rows, [](const Json* row) { return is_unknown(*row); })) {
            curves_.emplace_back("keyentry with points pointtype 6 linecolor 'black' title 'stopped at a limit'");
        }
        script_ += fmt::format("plot {}\n", fmt::join(curves_, ", "));
    }

    const std::string& script() const { return script_; }

private:
    void set_x_axis(const std::vector<const Json*>& rows) {
        std::set<double> numbers;
        for (const Json* row : rows) {
            const std::optional<double> number = number_in(*row, plot_.x);
            if (!number) return set_named_axis(rows);
            numbers.insert(*number);
        }
        const double span = *numbers.rbegin() - *numbers.begin();
        const double margin = span > 0 ? span / 20 : std::max(1.0, std::abs(*numbers.begin()) / 20);
        script_ += fmt::format("set xrange [{:e}:{:e}]\n", *numbers.begin() - margin, *numbers.rbegin() + margin);
        constexpr std::size_t most_ticks = 12;
        if (numbers.size() <= most_ticks) script_ += fmt::format("set xtics ({:e})\n", fmt::join(numbers, ", "));
    }

    void set_named_axis(const std::vector<const Json*>& rows) {
        std::vector<std::string> ticks;
        std::size_t longest = 0;
        for (const Group& group : group_by(rows, {plot_.x})) {
            const std::string label = shortened(group.label);
            // A tick's label is a printf format.
            ticks.push_back(
                fmt::format("{} {}", gnuplot_text(boost::replace_all_copy(label, "%", "%%")), places_.size()));
            places_.emplace(group.label, places_.size());
            longest = std::max(longest, label.size());
        }
        constexpr std::size_t letters_across = 64;
        script_ +=
            fmt::format("set xrange [-0.5:{}.5]\nset xtics {} ({})\n", ticks.size() - 1,
                        longest * ticks.size() > letters_across ? "rotate by -30 left" : "", fmt::join(ticks, ", "));
    }

    double x_of(const Json& row, std::size_t series) const {
        if (places_.empty()) return number_in(row, plot_.x).value();
        const auto count = static_cast<double>(series_.size());
        const double shift = (static_cast<double>(series) - (count - 1) / 2) * std::min(0.15, 0.7 / count);
        return static_cast<double>(places_.at(label_text(row, {plot_.x}))) + shift;
    }

    // A stopped run's point is hollow and on no line, since it is only a bound.
    void add_series(std::size_t index) {
        std::vector<const Json*> rows = series_[index].rows;
        std::ranges::stable_sort(rows, {}, [&](const Json* row) { return x_of(*row, index); });
        std::string answered;
        std::string stopped;
        for (const Json* row : rows) {
            const double y = number_in(*row, plot_.y).value();
            (is_unknown(*row) ? stopped : answered) +=
                fmt::format("{} {} {} {}\n", x_of(*row, index), y, number_in(*row, plot_.y + "_min").value_or(y),
                            number_in(*row, plot_.y + "_max").value_or(y));
        }
        // Okabe and Ito's colours, which most colour-blind readers can tell apart.
        constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
        constexpr std::array filled_shapes{7, 5, 9, 13, 11};
        const std::string colour = fmt::format("linecolor '{}'", colours[index % colours.size()]);
        const int shape = filled_shapes[index % filled_shapes.size()];
        const std::string_view style = places_.empty() ? "linespoints linewidth 2" : "points";

        if (!answered.empty()) {
            const std::string data = add_data(answered);
            curves_.push_back(fmt::format("{} using 1:3:(0):($4 - $3) with vectors nohead {} notitle", data, colour));
            curves_.push_back(fmt::format("{} using 1:2 with {} pointtype {} {} notitle", data, style, shape, colour));
        }
        if (!stopped.empty())
            curves_.push_back(
                fmt::format("{} using 1:2 with points pointtype {} {} notitle", add_data(stopped), shape - 1, colour));
        if (plot_.series.empty()) return;
        curves_.push_back(fmt::format("keyentry with {} pointtype {} {} title {}", style, shape, colour,
                                      gnuplot_text(shortened(series_[index].label))));
    }

    // Returns the block's name. Data are only ever numbers.
    std::string add_data(std::string_view lines) {
        std::string name = fmt::format("$data{}", curves_.size());
        script_ += fmt::format("{} << END\n{}END\n", name, lines);
        return name;
    }

    const Plot& plot_;
    std::vector<Group> series_;
    std::map<std::string, std::size_t> places_;  // on an axis of names
    std::string script_;
    std::vector<std::string> curves_;
};

}  // namespace

std::optional<std::string> svg_of(const Plot& plot, const std::vector<Json>& rows) {
    std::vector<const Json*> points = rows_in(plot, rows, {plot.x});
    std::erase_if(points, [&](const Json* row) {
        const std::optional<double> y = number_in(*row, plot.y);
        return !y || (plot.is_logarithmic && *y <= 0);
    });
    if (points.empty()) return std::nullopt;

    Finished drawn;
    try {
        drawn = Process({"gnuplot", "--default-settings", "/dev/stdin"}, Drawing(plot, points).script()).wait();
    } catch (const std::system_error& error) {
        throw Error(
            fmt::format("cannot start gnuplot: {}. Install it (on Debian, gnuplot-nox), and give \"experiment run\" "
                        "again; it keeps the rows.",
                        error.code().message()));
    }
    if (drawn.exit_code != 0) throw Error(fmt::format("gnuplot failed: {}.", detail::quote(detail::trim(drawn.err))));
    // gnuplot leaves > as it is, which XML allows but for this.
    return boost::replace_all_copy(drawn.out, "]]>", "]]&gt;");
}

}  // namespace zermelo::experiment
