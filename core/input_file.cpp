#include "zermelo/detail/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
    const int cause = errno;
    const std::string message = fmt::format("cannot read {}: {}.", name, std::generic_category().message(cause));
    if (cause == EINTR) throw ReadInterrupted(message);
    throw Error(message);
}

}  // namespace

TextFile::TextFile(const std::string& path)
    : name_(path == "-" ? "the standard input" : quote(path)),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_to_read(name_);
    // What is appended later is not read: it might be the answers to what was.
    if (struct stat status{}; fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
        bytes_left_ = status.st_size;
}

TextFile::~TextFile() { close(descriptor_); }

// Appends what has come to the block. False at the end.
bool TextFile::read_bytes() {
    std::array<char, 1 << 14> bytes;
    while (!is_at_end_ && !stop_.stop_requested()) {
        // A signal that goes to another thread does not end the wait.
        constexpr int patience_milliseconds = 100;
        if (pollfd input{descriptor_, POLLIN, 0}; poll(&input, 1, patience_milliseconds) <= 0) continue;
        const ssize_t count = read(descriptor_, bytes.data(), std::min(bytes.size(), bytes_left_));
        if (count < 0) fail_to_read(name_);
        block_.append(bytes.data(), count);
        if (bytes_left_ != unknown_size) bytes_left_ -= count;
        is_at_end_ = count == 0;
        return !is_at_end_;
    }
    return false;
}

std::string_view TextFile::read_piece() {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (!unread_.empty()) return std::exchange(unread_, {});
    block_.clear();
    while (block_.empty() && read_bytes()) {
        if (std::exchange(is_at_start_, false)) {
            while (block_.size() < byte_order_mark.size() && byte_order_mark.starts_with(block_) && read_bytes()) {
            }
            if (block_.starts_with(byte_order_mark)) block_.erase(0, byte_order_mark.size());
        }
        if (!allows_any_byte_ && block_.find('\0') != std::string::npos) {
            throw Error(
                fmt::format("{} is not UTF-8 text. If it is UTF-16 (\"Unicode text\"), save it as UTF-8.", name_));
        }
        std::size_t size = 0;
        for (const char byte : block_) {
            if (std::exchange(last_byte_, byte) != '\r' || byte != '\n') block_[size++] = byte == '\r' ? '\n' : byte;
        }
        block_.resize(size);
    }
    return block_;
}

std::optional<std::string> TextFile::read_line(std::size_t most_bytes) {
    std::string line;
    for (std::string_view piece = read_piece(); !piece.empty(); piece = read_piece()) {
        const std::size_t end = piece.find('\n');
        line += piece.substr(0, std::min(end, most_bytes - line.size()));
        if (end == std::string_view::npos) continue;
        unread_ = piece.substr(end + 1);
        return line;
    }
    return line.empty() || !is_at_end_ ? std::nullopt : std::optional(line);
}

std::string read_text_file(const std::string& path, std::size_t most_mebibytes) {
    TextFile file(path);
    std::string text;
    for (std::string_view piece = file.read_piece(); !piece.empty(); piece = file.read_piece()) {
        if (text.size() + piece.size() > most_mebibytes << 20)
            throw Error(fmt::format("{} is over the limit of {} MiB.", file.name(), most_mebibytes));
        text += piece;
    }
    return text;
}

std::string digest_of_text_file(const std::string& path) {
    TextFile file(path);
    Digest digest;
    for (std::string_view piece = file.read_piece(); !piece.empty(); piece = file.read_piece()) digest.add(piece);
    return digest.text();
}

std::string digest_of_binary_file(const std::string& path) {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) {
        throw Error(fmt::format("cannot read {}.", quote(path)));
    }
    return Digest(bytes.view()).text();
}

}  // namespace zermelo::detail
