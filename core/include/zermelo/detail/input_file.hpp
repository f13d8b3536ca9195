#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "zermelo/error.hpp"

namespace zermelo::detail {

// A signal has ended the wait for a file, such as a pipe. The caller may try again.
class ReadInterrupted : public Error {
public:
    using Error::Error;
};

// A text file, or stdin for "-", read as it comes: with "\n" for every kind of line end, and without a byte-order mark.
// All of it throws Error if the file cannot be read, or is not text.
class TextFile {
public:
    explicit TextFile(const std::string& path);
    ~TextFile();
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;

    // As a message calls it.
    const std::string& name() const { return name_; }

    // Once a stop is requested, a wait for input ends as if the file had.
    void stop_at(std::stop_token stop) { stop_ = std::move(stop); }

    // For what a person types, where a stray NUL is no sign of UTF-16.
    void allow_any_byte() { allows_any_byte_ = true; }

    // Some more of the text, which lasts until the next reading. It is empty only at the end.
    std::string_view read_piece();

    // The next line, without its end and cut to `most_bytes`. A line that an interrupt has cut short is not returned.
    std::optional<std::string> read_line(std::size_t most_bytes);

    // If so, `read_line` does not have to wait for another program.
    bool has_line_at_hand() const {
        return bytes_left_ != unknown_size || unread_.find('\n') != std::string_view::npos;
    }

private:
    static constexpr std::size_t unknown_size = SIZE_MAX;

    bool read_bytes();

    std::string name_;
    int descriptor_;
    std::stop_token stop_;
    std::string block_;
    std::string_view unread_;  // of the block
    std::size_t bytes_left_ = unknown_size;
    bool allows_any_byte_ = false;
    bool is_at_start_ = true;
    bool is_at_end_ = false;
    char last_byte_ = 0;
};

// The whole of a TextFile. Throws Error also if it is larger than `most_mebibytes`.
std::string read_text_file(const std::string& path, std::size_t most_mebibytes);

// Of the text, so it is the same with any line ends. Throws Error.
std::string digest_of_text_file(const std::string& path);

// Of its bytes. Throws Error if it cannot be read.
std::string digest_of_binary_file(const std::string& path);

}  // namespace zermelo::detail
