#pragma once

#include <functional>

#include "job_text.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::cluster {

// An append-only file of checksummed records. docs/formats.md has the format.
class Journal {
public:
    // Reads the bytes that came with a record. Throws Error.
    using Attachment = std::function<std::string()>;
    using Visitor = std::function<void(const Json& record, const Attachment& attachment)>;

    // Shows `visit` the records so far, and cuts off a last one that is not whole. Throws Error, with the file
    // untouched, if it is damaged elsewhere, in use, or about anything but `subject`.
    Journal(const std::string& path, const Json& subject, const Visitor& visit);

    // Both the record and its attachment are in the file only after `flush`.
    Attachment add(Json record, std::string_view attached = "");
    void flush();

private:
    void read(const Json& subject, const Visitor& visit);
    Attachment attachment_at(std::uint64_t place, const Json& record) const;

    std::string path_;
    detail::FileLock lock_;
    std::uint64_t size_ = 0;  // of the whole records in the file
    std::string pending_;
};

}  // namespace zermelo::cluster
