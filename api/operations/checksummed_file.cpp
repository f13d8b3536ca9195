#include "operations/checksummed_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "operations/memory.hpp"

namespace zermelo::api {

ChecksummedFile::ChecksummedFile(const std::string& path, const proof::Envelope& envelope, std::size_t memory_cap)
    : ChecksummedFile(path == "-" ? std::make_unique<std::istream>(std::cin.rdbuf())
                                  : std::make_unique<std::ifstream>(path, std::ios::binary),
                      envelope, memory_cap) {
    if (!*input_) throw Error(std::generic_category().message(errno) + ".");
    if (path != "-" && std::filesystem::is_regular_file(path)) size_ = std::filesystem::file_size(path);
}

std::string ChecksummedFile::next_part() {
    std::optional<std::size_t> size;
    while (!(size = proof::size_of_part(unread_)) && (unread_.size() < magic_.size() || unread_.starts_with(magic_))) {
        if (least_cap_for_file(unread_.size()) > memory_cap_) {
            const std::size_t enough = (least_cap_for_file(size_) >> 20) + 1;
            throw TooLarge(fmt::format("it takes over half of --memory. {}",
                                       size_ == 0 ? "Raise that." : fmt::format("Give {}M or more.", enough)));
        }
        if (!read_block()) break;
    }
    std::string part = std::exchange(unread_, unread_.substr(size.value_or(unread_.size())));
    part.resize(part.size() - unread_.size());
    starts_.push_back(starts_.back() + part.size());
    return part;
}

std::string ChecksummedFile::part_again(std::size_t number) {
    std::string part(starts_.at(number + 1) - starts_[number], '\0');
    input_->clear();
    if (!input_->seekg(static_cast<std::streamoff>(starts_[number])).read(part.data(), std::ssize(part)))
        throw Error("--moves has to read a proof's parts twice, so the proof must be a file, and not a pipe.");
    input_->seekg(static_cast<std::streamoff>(bytes() + unread_.size()));
    return part;
}

// The blocks grow, since the search for a part's end starts anew after each.
bool ChecksummedFile::read_block() {
    std::string block(std::max(unread_.size() / 64, std::size_t{1} << 16), '\0');
    unread_.append(block.data(), input_->read(block.data(), std::ssize(block)).gcount());
    if (input_->bad()) throw Error(std::generic_category().message(errno) + ".");
    return input_->gcount() > 0;
}

}  // namespace zermelo::api
