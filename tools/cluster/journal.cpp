#include "journal.hpp"

#include <fmt/format.h>

#include <fstream>

#include "console.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cluster {
namespace {

constexpr int journal_format = 1;
constexpr std::string_view opening = "{\"zermelo_journal\":";

std::string checked_line(const Json& record) {
    const std::string text = api::json_text(record);
    return fmt::format("{}\t{}\n", text, detail::Digest(text).text());
}

// Empty unless a whole line follows, with the right checksum.
std::optional<Json> read_checked_line(std::istream& file) {
    std::string line;
    if (!std::getline(file, line) || file.eof()) return std::nullopt;
    const std::string_view text = std::string_view(line).substr(0, line.find('\t'));
    if (line != fmt::format("{}\t{}", text, detail::Digest(text).text())) return std::nullopt;
    return Json::parse(text);
}

// Empty unless they are whole.
std::optional<std::string> read_attached(std::istream& file, const Json& record) {
    // It grows as the bytes come, since the file may end long before the size that it states.
    constexpr std::size_t most_at_once = 1 << 16;
    std::string bytes;
    for (const std::size_t size = read_whole(record.at("bytes"), 0, SIZE_MAX); file && bytes.size() < size;) {
        const std::size_t more = std::min(size - bytes.size(), most_at_once);
        bytes.resize(bytes.size() + more);
        file.read(&bytes[bytes.size() - more], static_cast<std::streamsize>(more));
    }
    const bool is_whole = file.get() == '\n';
    return is_whole && record.at("digest") == detail::Digest(bytes).text() ? std::optional(bytes) : std::nullopt;
}

Json heading_of(const Json& subject) {
    Json heading{{"zermelo_journal", journal_format}};
    heading.update(subject);
    // As it will be read back.
    return Json::parse(api::json_text(heading));
}

void compare_headings(const Json& found, const Json& wanted) {
    if (found.at("zermelo_journal") != journal_format) {
        throw Error(fmt::format("it has format {}, and this program reads format {}. Upgrade Zermelo.",
                                found["zermelo_journal"].dump(), journal_format));
    }
    for (const auto& field : wanted.items()) {
        const Json value = found.value(field.key(), Json());
        if (value == field.value()) continue;
        std::string difference = fmt::format("its {} is {}", field.key(), value.dump());
        if (field.key() == "rule_file") difference = "the rule file has changed";
        if (field.key() == "rules_sample") difference = "the plugin's rules have changed";
        throw Error(
            fmt::format("it is of another search: {}. Ask the same as then, or name another file.", difference));
    }
}

bool is_at_end(std::istream& file) { return file.peek() == std::istream::traits_type::eof(); }

}  // namespace

Journal::Journal(const std::string& path, const Json& subject, const Visitor& visit) : path_(path), lock_(path) {
    if (std::filesystem::exists(path_)) {
        try {
            read(subject, visit);
        } catch (const std::exception& error) {
            throw Error(fmt::format("cannot go on from {}: {}", detail::quote(path_), error.what()));
        }
        if (std::filesystem::file_size(path_) > size_) {
            std::filesystem::resize_file(path_, size_);
            shell::complain(
                fmt::format("the last record of {} was not whole, so its job is done again.", detail::quote(path_)));
        }
    }
    if (size_ == 0) add(heading_of(subject));
    flush();
}

void Journal::read(const Json& subject, const Visitor& visit) {
    std::ifstream file(path_, std::ios::binary);
    if (!file) throw Error(std::generic_category().message(errno) + ".");
    const std::string heading = checked_line(heading_of(subject));
    std::string start(heading.size(), '\0');
    start.resize(file.read(start.data(), std::ssize(start)).gcount());
    if (start.size() < heading.size() && heading.starts_with(start)) return;
    if (!start.starts_with(opening)) throw Error("it is not a journal. Name another file, which need not exist yet.");
    file.clear();
    const std::optional<Json> found = read_checked_line(file.seekg(0));
    if (!found) throw Error("its first record is damaged.");
    compare_headings(*found, heading_of(subject));

    for (size_ = file.tellg(); !is_at_end(file); size_ = file.tellg()) {
        const std::optional<Json> record = read_checked_line(file);
        const bool has_bytes = record && record->contains("bytes");
        const Attachment attachment = has_bytes ? attachment_at(file.tellg(), *record) : nullptr;
        if (record && (!has_bytes || read_attached(file, *record))) {
            visit(*record, attachment);
            continue;
        }
        if (file.bad()) throw Error(std::generic_category().message(errno) + ".");
        if (is_at_end(file)) return;
        throw Error(fmt::format(
            "it is damaged after its first {0} bytes. To keep those, run truncate --size {0} on a copy.", size_));
    }
}

Journal::Attachment Journal::add(Json record, std::string_view attached) {
    if (!attached.empty()) record.update({{"bytes", attached.size()}, {"digest", detail::Digest(attached).text()}});
    pending_ += checked_line(record);
    if (attached.empty()) return nullptr;
    const std::uint64_t place = size_ + pending_.size();
    pending_.append(attached).push_back('\n');
    return attachment_at(place, record);
}

void Journal::flush() {
    if (pending_.empty()) return;
    detail::append_to_file(path_, pending_);
    size_ += std::exchange(pending_, {}).size();
}

Journal::Attachment Journal::attachment_at(std::uint64_t place, const Json& record) const {
    return [path = path_, place, record] {
        std::ifstream file(path, std::ios::binary);
        std::optional<std::string> bytes = read_attached(file.seekg(static_cast<std::streamoff>(place)), record);
        if (!bytes) throw Error(fmt::format("the journal {} was changed while it was in use.", detail::quote(path)));
        return std::move(*bytes);
    };
}

}  // namespace zermelo::cluster
