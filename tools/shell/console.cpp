#include "console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>

#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::shell {
namespace {

bool is_reader_gone = false;
bool is_progress_shown = false;
// It is never freed, since a signal may come as the program ends.
std::stop_source* const interrupt_source = new std::stop_source;

void check_writing(bool has_succeeded) {
    if (has_succeeded) return;
    if (errno != EPIPE)
        throw Error(fmt::format("cannot write the results: {}.", std::generic_category().message(errno)));
    is_reader_gone = true;
}

void erase_progress() {
    if (std::exchange(is_progress_shown, false)) std::fputs("\r\033[K", stderr);
}

std::string abbreviate(double number) {
    if (number >= 1e9) return fmt::format("{:.2f}G", number / 1e9);
    return number >= 1e6 ? fmt::format("{:.1f}M", number / 1e6) : fmt::format("{:.1f}k", number / 1e3);
}

}  // namespace

void write(std::string_view text) {
    erase_progress();
    const std::string shown = detail::printable(text);
    check_writing(std::fwrite(shown.data(), 1, shown.size(), stdout) == shown.size());
}

void flush() { check_writing(std::fflush(stdout) == 0); }

void require_reader() {
    if (is_reader_gone) throw ReaderGone();
}

void tell(std::string_view line) {
    erase_progress();
    std::fputs((detail::printable(line) + '\n').c_str(), stderr);
}

void complain(std::string_view message) { tell(fmt::format("zermelo: {}", message)); }

void show_progress(const Progress& progress) {
    flush();
    if (!progress.warning.empty()) return complain(progress.warning);
    winsize terminal{};
    if (progress.seconds < 1 || progress.nodes == 0 || ioctl(fileno(stderr), TIOCGWINSZ, &terminal) != 0) return;

    const auto nodes = static_cast<double>(progress.nodes);
    std::string line = fmt::format("{}  {} nodes  {}/s  {}", detail::write_seconds(progress.seconds), abbreviate(nodes),
                                   abbreviate(nodes / progress.seconds), progress.status);
    // A line that wraps could not be rewritten.
    if (terminal.ws_col > 0 && line.size() >= terminal.ws_col) line.resize(terminal.ws_col - 1);
    std::fprintf(stderr, "\r%s\033[K", line.c_str());
    is_progress_shown = true;
}

// No stop_callback is ever given this token. Without one, a request only sets an atomic flag, as a handler may.
void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_source->request_stop(); });
}

std::stop_token interrupt() { return interrupt_source->get_token(); }

}  // namespace zermelo::shell
