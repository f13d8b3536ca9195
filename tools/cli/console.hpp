#pragma once

#include <exception>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace zermelo::cli {

using Json = nlohmann::ordered_json;

// With its line end. Bytes that are not UTF-8 are replaced.
std::string line_of(const Json& json);

// Ends a stream of results whose reader has gone, as `| head` does. It is no error.
class ReaderGone : public std::exception {};

// Results go to stdout and messages to stderr, with control characters escaped. Writing results throws Error if the
// disk is full.
class Console {
public:
    using Keeper = std::function<void(const Json& json, std::string_view text)>;

    explicit Console(bool wants_json) : wants_json_(wants_json) {}
    // Its reports go to `keep`, and not to stdout.
    explicit Console(Keeper keep) : wants_json_(true), keep_(std::move(keep)) {}

    bool wants_json() const { return wants_json_; }
    bool is_kept() const { return keep_ != nullptr; }

    // One result, in the form that was asked for. `text` ends its own lines. If nobody reads it, the command still
    // goes on to its exit code: so a failed check wins over a closed pipe.
    void report(const Json& json, std::string_view text) const;

    // For streams of results. These three throw ReaderGone.
    static void write(std::string_view text);
    static void flush();
    static void require_reader();

    // A line on stderr: as it is, or after the program's name.
    static void tell(std::string_view line);
    static void complain(std::string_view message);

private:
    bool wants_json_;
    Keeper keep_;
};

}  // namespace zermelo::cli
