// The contents of a table's records.

#include <zstd.h>

#include <algorithm>
#include <new>

#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/table_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::tablebase {
namespace {

constexpr std::size_t most_number_bytes = 10;

[[noreturn, gnu::cold]] void reject_record() { throw Rejection("one of its records is malformed."); }

// Most numbers of a block have one byte.
[[gnu::always_inline]] inline std::uint64_t read_short_number(RecordReader& reader) {
    if (reader.rest.empty() || static_cast<unsigned char>(reader.rest[0]) >= 0x80) return reader.read();
    const auto number = static_cast<unsigned char>(reader.rest[0]);
    reader.rest.remove_prefix(1);
    return number;
}

// Each key is written as its difference from the one before: how many words are the same, unless there is only one;
// the gap in the next word; and the other words in full.
void write_keys(std::span<const std::uint64_t> keys, std::size_t words, RecordWriter& writer) {
    for (std::size_t at = words; at < keys.size(); at += words) {
        std::size_t same = 0;
        while (keys[at + same] == keys[at + same - words] && same + 1 < words) ++same;
        if (words > 1) writer.write(same);
        writer.write(keys[at + same] - keys[at + same - words] - 1);
        for (std::size_t word = same + 1; word < words; ++word) writer.write(keys[at + word]);
    }
}

// The first key is there already.
void read_keys(std::span<std::uint64_t> keys, std::size_t words, RecordReader& reader) {
    const auto after = [&](std::uint64_t word) {
        const std::uint64_t next = word + read_short_number(reader) + 1;
        if (next <= word) reject_record();
        return next;
    };
    if (words == 1) {
        for (std::uint64_t last = keys[0]; std::uint64_t & key : keys.subspan(1)) key = last = after(last);
        return;
    }
    for (std::size_t at = words; at < keys.size(); at += words) {
        const std::size_t same = reader.read(words - 1);
        std::copy_n(&keys[at - words], same, &keys[at]);
        keys[at + same] = after(keys[at + same - words]);
        for (std::size_t word = same + 1; word < words; ++word) keys[at + word] = reader.read();
    }
}

}  // namespace

void Tally::add(Value value, std::uint64_t members) {
    ++entries;
    outcomes[static_cast<std::size_t>(value.outcome)] += members;
    longest = std::max(longest, value.plies);
}

void Tally::add(const Tally& other) {
    entries += other.entries;
    for (std::size_t i = 0; i < outcomes.size(); ++i) outcomes[i] += other.outcomes[i];
    longest = std::max(longest, other.longest);
}

void RecordWriter::write_text(std::string_view text) {
    write(text.size());
    bytes += text;
}

void RecordWriter::write(const Header& header) {
    for (const std::string* text : {&header.subject.game, &header.subject.rule_file, &header.subject.position})
        write_text(*text);
    write(index(header.subject.mover));
    write(header.is_ranked ? 0 : header.key_words);
    write_text(header.sample);
}

void RecordWriter::write(const Tally& tally) {
    write(tally.entries);
    for (const std::uint64_t positions : tally.outcomes) write(positions);
    write(tally.longest);
}

void RecordWriter::write(std::span<const Extent> extents) {
    write(extents.size());
    for (const Extent& extent : extents) {
        for (const std::uint64_t word : extent.first_key) write(word);
        for (const std::uint64_t number : {std::uint64_t{extent.entries}, extent.offset, std::uint64_t{extent.bytes}})
            write(number);
    }
}

std::uint64_t RecordReader::read(std::uint64_t most) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < std::min(rest.size(), most_number_bytes); ++i) {
        const auto byte = static_cast<unsigned char>(rest[i]);
        number |= std::uint64_t{byte & 0x7FU} << 7 * i;
        if (byte >= 0x80) continue;
        if (number > most) break;
        rest.remove_prefix(i + 1);
        return number;
    }
    reject_record();
}

std::string_view RecordReader::read_text() {
    const std::uint64_t size = read();
    if (size > rest.size()) reject_record();
    return std::exchange(rest, rest.substr(size)).substr(0, size);
}

Header RecordReader::read_header() {
    Header header;
    for (std::string* text : {&header.subject.game, &header.subject.rule_file, &header.subject.position})
        *text = read_text();
    if (detail::has_control_character(header.subject.game + header.subject.position)) reject_record();
    header.subject.mover = static_cast<Player>(read(1));
    const std::size_t words = read(std::tuple_size_v<AnyKey>);
    header.is_ranked = words == 0;
    header.key_words = std::max<std::size_t>(words, 1);
    header.sample = read_text();
    return header;
}

Tally RecordReader::read_tally() {
    Tally tally{read()};
    for (std::uint64_t& positions : tally.outcomes) positions = read();
    tally.longest = static_cast<int>(read(detail::max_plies));
    return tally;
}

std::vector<Extent> RecordReader::read_extents(std::size_t key_words) {
    std::vector<Extent> extents;
    for (std::uint64_t left = read(); left > 0; --left) {
        Extent extent{std::vector<std::uint64_t>(key_words)};
        for (std::uint64_t& word : extent.first_key) word = read();
        extent.entries = read(most_block_entries);
        extent.offset = read();
        extent.bytes = static_cast<std::uint32_t>(read(~std::uint32_t{0}));
        if (extent.entries == 0 || (!extents.empty() && extents.back().first_key >= extent.first_key)) reject_record();
        extents.push_back(std::move(extent));
    }
    return extents;
}

BlockEncoder::BlockEncoder() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!compressor_) throw std::bad_alloc();
}

// Keys and values have a frame each, since their bytes have little in common.
std::string_view BlockEncoder::encode(const Block& block) {
    compressed_.clear();
    const auto add_frame = [this] {
        constexpr int level = 1;
        const std::size_t before = compressed_.size();
        compressed_.resize(before + ZSTD_compressBound(plain_.bytes.size()));
        const std::size_t bytes =
            ZSTD_compressCCtx(static_cast<ZSTD_CCtx*>(compressor_.get()), &compressed_[before],
                              compressed_.size() - before, plain_.bytes.data(), plain_.bytes.size(), level);
        if (ZSTD_isError(bytes) != 0)
            throw Error(std::string("cannot compress the table: ") + ZSTD_getErrorName(bytes));
        compressed_.resize(before + bytes);
        plain_.bytes.clear();
    };
    write_keys(block.keys, block.keys.size() / block.codes.size(), plain_);
    add_frame();
    for (const Code code : block.codes) plain_.write(code);
    add_frame();
    return compressed_;
}

BlockDecoder::BlockDecoder() : decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!decompressor_) throw std::bad_alloc();
}

void BlockDecoder::decode(std::string_view record, const Extent& extent, Block& block) {
    const std::size_t words = extent.first_key.size();
    plain_.resize(std::max(plain_.size(), extent.entries * (words * most_number_bytes + 3)));
    const std::size_t bytes = ZSTD_decompressDCtx(static_cast<ZSTD_DCtx*>(decompressor_.get()), plain_.data(),
                                                  plain_.size(), record.data(), record.size());
    if (ZSTD_isError(bytes) != 0) reject_record();
    RecordReader reader{std::string_view(plain_).substr(0, bytes)};
    block.keys.resize(extent.entries * words);
    std::ranges::copy(extent.first_key, block.keys.begin());
    read_keys(block.keys, words, reader);
    block.codes.resize(extent.entries);
    for (Code& code : block.codes) {
        const std::uint64_t number = read_short_number(reader);
        if (number > loss_in(detail::max_plies)) reject_record();
        code = static_cast<Code>(number);
    }
    if (!reader.rest.empty()) reject_record();
}

}  // namespace zermelo::tablebase
