#pragma once

#include <boost/crc.hpp>
#include <deque>
#include <vector>

#include "zermelo/detail/little_endian.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::api {

using detail::little_endian;

// Writes numpy's .npz: a ZIP64 archive of uncompressed .npy files. Their sizes are known beforehand, so all of them can
// grow side by side, which a library for archives does not allow.
class NpzFile {
public:
    class Array {
    public:
        // The next elements, little-endian.
        void append(std::string_view bytes);

    private:
        friend class NpzFile;

        void flush();

        detail::AtomicFile* file_ = nullptr;
        std::string name_;
        std::uint64_t entry_offset_ = 0;  // of its local header
        std::uint64_t next_offset_ = 0;
        std::uint64_t bytes_ = 0;
        std::string pending_;
        boost::crc_32_type checksum_;
    };

    explicit NpzFile(detail::AtomicFile& file) : file_(file) {}

    // `type` is as numpy writes it, such as "<i2". The array must get all its elements before `finish`.
    Array& add(const std::string& name, const std::string& type, std::size_t element_bytes,
               const std::vector<std::uint64_t>& shape);
    void finish();

private:
    detail::AtomicFile& file_;
    std::deque<Array> arrays_;
    std::uint64_t end_ = 0;
};

}  // namespace zermelo::api
