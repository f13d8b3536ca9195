#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>

#include <cstdio>
#include <utility>

#include "cli/quantities.hpp"

namespace zermelo::cli {
namespace {

std::string abbreviate(double number) {
    if (number >= 1e9) return fmt::format("{:.2f}G", number / 1e9);
    return number >= 1e6 ? fmt::format("{:.1f}M", number / 1e6) : fmt::format("{:.1f}k", number / 1e3);
}

}  // namespace

void ProgressLine::show(std::string_view details) {
    const double seconds = budget_->seconds();
    winsize terminal{};
    if (seconds < 1 || ioctl(fileno(stderr), TIOCGWINSZ, &terminal) != 0) return;

    const auto nodes = static_cast<double>(budget_->nodes());
    std::string line = fmt::format("{}  {} nodes  {}/s  {}", write_seconds(seconds), abbreviate(nodes),
                                   abbreviate(nodes / seconds), details);
    // A line that wraps could not be rewritten.
    if (terminal.ws_col > 0 && line.size() >= terminal.ws_col) line.resize(terminal.ws_col - 1);
    std::fprintf(stderr, "\r%s\033[K", line.c_str());
    is_shown_ = true;
}

void ProgressLine::erase() {
    if (std::exchange(is_shown_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace zermelo::cli
