#include "cli/console.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

std::atomic<bool> is_reader_gone = false;

void check_writing(bool has_succeeded) {
    if (has_succeeded) return;
    if (errno != EPIPE)
        throw Error(fmt::format("cannot write the results: {}.", std::generic_category().message(errno)));
    is_reader_gone = true;
}

void put(std::string_view text) {
    const std::string shown = detail::printable(text);
    check_writing(std::fwrite(shown.data(), 1, shown.size(), stdout) == shown.size());
}

}  // namespace

std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

void Console::report(const Json& json, std::string_view text) const {
    if (keep_) return keep_(json, text);
    put(wants_json_ ? line_of(json) : text);
    check_writing(std::fflush(stdout) == 0);
}

void Console::write(std::string_view text) {
    put(text);
    require_reader();
}

void Console::flush() {
    check_writing(std::fflush(stdout) == 0);
    require_reader();
}

void Console::require_reader() {
    if (is_reader_gone) throw ReaderGone();
}

void Console::tell(std::string_view line) { std::fputs((detail::printable(line) + '\n').c_str(), stderr); }

void Console::complain(std::string_view message) { tell(fmt::format("zermelo: {}", message)); }

}  // namespace zermelo::cli
