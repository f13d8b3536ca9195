#include "cli/console.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

[[noreturn]] void fail_to_write() {
    if (errno == EPIPE) throw ReaderGone();
    throw Error(fmt::format("cannot write the results: {}.", std::generic_category().message(errno)));
}

}  // namespace

std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Console::Console(bool wants_json) : wants_json_(wants_json) {
    // So a write fails, where the process would be killed.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void Console::report(const Json& json, std::string_view text) const {
    if (keep_) return keep_(json, text);
    if (wants_json_) {
        write_json(json);
    } else {
        write(text);
    }
    flush();
}

void Console::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void Console::write_json(const Json& json) { write(line_of(json)); }

void Console::flush() {
    if (std::fflush(stdout) != 0) fail_to_write();
}

void Console::complain(std::string_view message) { std::fputs(fmt::format("zermelo: {}\n", message).c_str(), stderr); }

}  // namespace zermelo::cli
