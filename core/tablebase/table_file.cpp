#include "zermelo/detail/table_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/memfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xxhash.h>

#include <boost/endian/conversion.hpp>

#include "zermelo/detail/little_endian.hpp"
#include "zermelo/detail/safe_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::tablebase {
namespace {

constexpr std::size_t table_opening_bytes = 12;
constexpr std::size_t table_closing_bytes = 8;

using detail::little_endian;

template <class Number>
Number number_at(std::string_view bytes, std::size_t place = 0) {
    return boost::endian::endian_load<Number, sizeof(Number), boost::endian::order::little>(
        reinterpret_cast<const unsigned char*>(bytes.data() + place));
}

std::string record_of(std::string_view content) {
    return little_endian(content.size(), 4) + std::string(content) +
           little_endian(XXH3_64bits(content.data(), content.size()), 8);
}

// A pipe is opened without a wait, to be refused.
int open_records(const std::filesystem::path& path, RecordFile::Mode mode) {
    if (path.empty()) return static_cast<int>(syscall(SYS_memfd_create, "zermelo", MFD_CLOEXEC));
    return open(path.c_str(), O_CLOEXEC | O_NONBLOCK | (mode == RecordFile::Mode::read ? O_RDONLY : O_RDWR | O_CREAT),
                0666);
}

}  // namespace

RecordFile::RecordFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open_records(path_, mode)) {
    if (descriptor_ < 0 && mode == Mode::update) throw detail::WriteError(path_, errno);
    if (descriptor_ < 0) throw Error(std::generic_category().message(errno) + ".");
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor_);
        throw Error("that is a folder, a device or a pipe, and a table must be a file.");
    }
    size_ = status.st_size;
}

RecordFile::~RecordFile() { close(descriptor_); }

void RecordFile::reject(std::string_view cause) const {
    throw Rejection(fmt::format("{} is damaged or cut short: {}.", detail::quote(path_.string()), cause));
}

std::string RecordFile::read_bytes(std::uint64_t offset, std::size_t bytes) const {
    if (offset > size_ || bytes > size_ - offset) reject("a record lies past its end");
    std::string text(bytes, '\0');
    const ssize_t found = pread(descriptor_, text.data(), bytes, static_cast<off_t>(offset));
    if (found < 0) throw Error(std::generic_category().message(errno) + ".");
    if (found != std::ssize(text)) reject("it ends too soon");
    return text;
}

std::string RecordFile::read(std::uint64_t offset) const {
    constexpr std::size_t most_bytes = std::size_t{1} << 28;
    const std::size_t bytes = number_at<std::uint32_t>(read_bytes(offset, 4));
    if (bytes <= most_bytes) {
        std::string content = read_bytes(offset + 4, bytes + 8);
        const auto checksum = number_at<std::uint64_t>(content, bytes);
        content.resize(bytes);
        if (XXH3_64bits(content.data(), bytes) == checksum) return content;
    }
    reject(fmt::format("the checksum of its record at byte {} is wrong", offset));
}

std::uint64_t RecordFile::append(std::string_view content) {
    const std::string record = record_of(content);
    for (std::size_t done = 0; done < record.size();) {
        const ssize_t bytes =
            pwrite(descriptor_, &record[done], record.size() - done, static_cast<off_t>(size_ + done));
        if (bytes < 0) throw detail::WriteError(path_, errno);
        done += bytes;
    }
    return size_.fetch_add(record.size());
}

void RecordFile::truncate(std::uint64_t size) {
    if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw detail::WriteError(path_, errno);
    size_ = size;
}

TableFile TableFile::open(const std::filesystem::path& path) {
    const auto records = std::make_shared<RecordFile>(path, RecordFile::Mode::read);
    const std::string_view magic = table_envelope.magic;
    if (records->size() < magic.size() || records->read_bytes(0, magic.size()) != magic)
        throw Error(std::string(table_envelope.if_foreign));
    const auto version = number_at<std::uint32_t>(records->read_bytes(magic.size(), 4));
    if (version == 0 || version > table_envelope.version) {
        throw Error(fmt::format("it has format {}, and this program reads tables of format {}. Upgrade Zermelo.",
                                version, table_envelope.version));
    }
    const std::uint64_t end = records->size() - table_closing_bytes;
    const auto index_offset = number_at<std::uint64_t>(records->read_bytes(end, table_closing_bytes));
    const std::string index = records->read(index_offset);
    RecordReader reader{index};
    TableFile table{reader.read_header(), reader.read_tally(), {}, records};
    table.extents = reader.read_extents(table.header.key_words);

    // No byte may escape a checksum.
    std::uint64_t offset = table_opening_bytes;
    std::uint64_t entries = 0;
    bool is_whole = reader.rest.empty() && index_offset + index.size() + RecordFile::overhead == end;
    for (const Extent& extent : table.extents) {
        is_whole = is_whole && extent.offset == std::exchange(offset, offset + extent.bytes + RecordFile::overhead);
        entries += extent.entries;
    }
    if (!is_whole || offset != index_offset || entries != table.tally.entries)
        records->reject("its index does not fit its blocks");
    return table;
}

std::uint64_t TableFile::write(const std::function<void(std::string_view bytes)>& sink) const {
    std::uint64_t size = 0;
    const auto emit = [&](const std::string& bytes) {
        sink(bytes);
        return std::exchange(size, size + bytes.size());
    };
    emit(std::string(table_envelope.magic) + little_endian(table_envelope.version, 4));
    std::vector<Extent> written = extents;
    for (Extent& extent : written) extent.offset = emit(record_of(records->read(extent.offset)));
    RecordWriter index;
    index.write(header);
    index.write(tally);
    index.write(written);
    emit(little_endian(emit(record_of(index.bytes)), 8));
    return size;
}

}  // namespace zermelo::tablebase
