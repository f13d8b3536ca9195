// By PKWARE's APPNOTE 6.3, and numpy's format 1.0.

#include "text/npz.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace zermelo::api {
namespace {

constexpr std::uint64_t zip_version = 45;       // the first with ZIP64
constexpr std::uint64_t in_zip64 = 0xFFFFFFFF;  // a field whose value stands in the extra one

// Each has a value and a width.
std::string zip_fields(std::initializer_list<std::pair<std::uint64_t, std::size_t>> fields) {
    std::string bytes;
    for (const auto& [value, width] : fields) bytes += little_endian(value, width);
    return bytes;
}

// From the version that is needed to the length of the extra field. The date is 1 January 1980.
std::string zip_entry(const std::string& name, std::uint32_t checksum, std::size_t extra_bytes) {
    return zip_fields({{zip_version, 2},
                       {0, 2},
                       {0, 2},
                       {0, 2},
                       {0x21, 2},
                       {checksum, 4},
                       {in_zip64, 4},
                       {in_zip64, 4},
                       {name.size(), 2},
                       {extra_bytes, 2}});
}

std::string local_header(const std::string& name, std::uint32_t checksum, std::uint64_t bytes) {
    const std::string extra = zip_fields({{1, 2}, {16, 2}, {bytes, 8}, {bytes, 8}});
    return "PK\3\4" + zip_entry(name, checksum, extra.size()) + name + extra;
}

std::string central_header(const std::string& name, std::uint32_t checksum, std::uint64_t bytes, std::uint64_t offset) {
    const std::string extra = zip_fields({{1, 2}, {24, 2}, {bytes, 8}, {bytes, 8}, {offset, 8}});
    return "PK\1\2" + little_endian(zip_version, 2) + zip_entry(name, checksum, extra.size()) +
           zip_fields({{0, 2}, {0, 2}, {0, 2}, {0, 4}, {in_zip64, 4}}) + name + extra;
}

// The ZIP64 end of the central directory, its locator, and the plain end.
std::string zip_ending(std::uint64_t entries, std::uint64_t offset, std::uint64_t bytes) {
    return "PK\6\6" +
           zip_fields({{44, 8},
                       {zip_version, 2},
                       {zip_version, 2},
                       {0, 4},
                       {0, 4},
                       {entries, 8},
                       {entries, 8},
                       {bytes, 8},
                       {offset, 8}}) +
           "PK\6\7" + zip_fields({{0, 4}, {offset + bytes, 8}, {1, 4}}) + "PK\5\6" +
           zip_fields({{0, 2}, {0, 2}, {entries, 2}, {entries, 2}, {bytes, 4}, {in_zip64, 4}, {0, 2}});
}

std::string npy_header(const std::string& type, const std::vector<std::uint64_t>& shape) {
    constexpr std::size_t opening_bytes = 10;
    constexpr std::size_t alignment = 64;
    std::string text =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", type, fmt::join(shape, ", "));
    text.append(alignment - 1 - (opening_bytes + text.size()) % alignment, ' ') += '\n';
    return "\x93NUMPY" + zip_fields({{1, 2}, {text.size(), 2}}) + text;
}

}  // namespace

void NpzFile::Array::append(std::string_view bytes) {
    constexpr std::size_t batch_bytes = std::size_t{1} << 16;
    pending_ += bytes;
    if (pending_.size() >= batch_bytes) flush();
}

void NpzFile::Array::flush() {
    checksum_.process_bytes(pending_.data(), pending_.size());
    file_->write_at(next_offset_, pending_);
    next_offset_ += pending_.size();
    pending_.clear();
}

NpzFile::Array& NpzFile::add(const std::string& name, const std::string& type, std::size_t element_bytes,
                             const std::vector<std::uint64_t>& shape) {
    Array& array = arrays_.emplace_back();
    array.file_ = &file_;
    array.name_ = name + ".npy";
    array.pending_ = npy_header(type, shape);
    array.bytes_ = array.pending_.size() +
                   std::accumulate(shape.begin(), shape.end(), std::uint64_t{element_bytes}, std::multiplies());
    array.entry_offset_ = end_;
    array.next_offset_ = end_ + local_header(array.name_, 0, 0).size();
    end_ = array.next_offset_ + array.bytes_;
    return array;
}

void NpzFile::finish() {
    std::string directory;
    for (Array& array : arrays_) {
        array.flush();
        file_.write_at(array.entry_offset_, local_header(array.name_, array.checksum_.checksum(), array.bytes_));
        directory += central_header(array.name_, array.checksum_.checksum(), array.bytes_, array.entry_offset_);
    }
    file_.write_at(end_, directory + zip_ending(arrays_.size(), end_, directory.size()));
}

}  // namespace zermelo::api
