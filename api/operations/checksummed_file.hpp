#pragma once

#include <istream>
#include <memory>

#include "zermelo/detail/proof_file.hpp"

namespace zermelo::api {

// A checkpoint, or a proof a part at a time. All of it throws Error.
class ChecksummedFile {
public:
    // "-" is stdin.
    ChecksummedFile(const std::string& path, const proof::Envelope& envelope, std::size_t memory_cap);
    ChecksummedFile(std::unique_ptr<std::istream> input, const proof::Envelope& envelope, std::size_t memory_cap)
        : input_(std::move(input)), magic_(envelope.magic), memory_cap_(memory_cap) {}

    // Only the beginning, if that is not as its kind begins. Throws TooLarge if the memory cap has no room for it.
    std::string next_part();
    bool starts_with(std::string_view magic) { return !is_at_end() && unread_.starts_with(magic); }
    bool is_at_end() { return unread_.empty() && !read_block(); }

    // So far.
    std::size_t parts() const { return starts_.size() - 1; }
    std::uint64_t bytes() const { return starts_.back(); }

    // One of those. A pipe does not allow it.
    std::string part_again(std::size_t number);

private:
    bool read_block();

    std::unique_ptr<std::istream> input_;
    std::string_view magic_;
    std::size_t memory_cap_;
    std::size_t size_ = 0;  // if it is known
    std::string unread_;
    std::vector<std::uint64_t> starts_{0};
};

}  // namespace zermelo::api
