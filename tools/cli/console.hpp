#pragma once

#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace zermelo::cli {

using Json = nlohmann::ordered_json;

// Thrown when the reader of the results has gone, as `| head` does. It is no error.
class ReaderGone : public std::exception {};

// Results go to stdout and messages to stderr. Writing results throws ReaderGone, or Error if the disk is full.
class Console {
public:
    explicit Console(bool wants_json);

    bool wants_json() const { return wants_json_; }

    // One result, in the form that was asked for. `text` ends its own lines.
    void report(const Json& json, std::string_view text) const;

    static void write(std::string_view text);
    static void write_json(const Json& json);
    static void flush();
    static void complain(std::string_view message);

private:
    bool wants_json_;
};

}  // namespace zermelo::cli
