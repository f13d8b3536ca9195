#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <span>
#include <utility>

#include "zermelo/detail/proof_file.hpp"
#include "zermelo/position.hpp"

// The file of `tabulate`, which docs/formats.md specifies. It holds an *entry* for each class of positions: a key and a
// value. Entries are sorted by key, and cut into blocks that are compressed and checksummed one by one. The namespace
// has the field's name for such a table, since `Table` is the transposition table.
//
// Readers throw Rejection if a file is damaged, and writers WriteError if the system fails them.
namespace zermelo::tablebase {

using proof::Rejection;

inline constexpr proof::Envelope table_envelope{"ZERMELOT", 1, "it is not a table. \"zermelo tabulate\" writes one."};
inline constexpr std::size_t most_block_entries = 16'384;

// The result of best play, with the plies to it if it is a win.
struct Value {
    Outcome outcome = Outcome::draw;
    int plies = 0;

    // More is better for `player`: a quick win, a slow one, a draw, a slow loss.
    int score_for(Player player) const {
        constexpr int won = 1 << 16;
        return outcome == Outcome::draw ? 0 : outcome == win_for(player) ? won - plies : plies - won;
    }
    // That of the position before, if the move that leads here is best.
    Value before() const { return {outcome, outcome == Outcome::draw ? 0 : plies + 1}; }

    friend bool operator==(Value, Value) = default;
};

// A value as the side to move sees it: 0 for a draw, 2p + 1 for a win in p plies, and 2p + 2 for a loss.
using Code = std::uint16_t;

constexpr Code win_in(int plies) { return static_cast<Code>(2 * plies + 1); }
constexpr Code loss_in(int plies) { return static_cast<Code>(2 * plies + 2); }
constexpr bool is_win(Code code) { return code % 2 != 0; }
constexpr int plies_of(Code code) { return (code - 1) / 2; }

constexpr Value value_of(Code code, Player mover) {
    return {code == 0 ? Outcome::draw : win_for(is_win(code) ? mover : opponent(mover)), plies_of(code)};
}

// What some entries add up to.
struct Tally {
    std::uint64_t entries = 0;
    std::array<std::uint64_t, 3> outcomes = {};  // their positions, by Outcome
    int longest = 0;                             // in plies

    std::uint64_t positions() const { return outcomes[0] + outcomes[1] + outcomes[2]; }
    void add(Value value, std::uint64_t members);
    void add(const Tally& other);

    friend bool operator==(const Tally&, const Tally&) = default;
};

struct Header {
    proof::Header subject;  // without claims
    bool is_ranked = false;
    std::size_t key_words = 1;
    std::string sample = {};  // of the game's rules and keys
};

struct Block {
    std::vector<std::uint64_t> keys;  // back to back
    std::vector<Code> codes;
};

// Where a block lies.
struct Extent {
    std::vector<std::uint64_t> first_key;
    std::size_t entries = 0;
    std::uint64_t offset = 0;
    std::uint32_t bytes = 0;
};

// The numbers and texts of a record, as in a proof, but with numbers of up to 64 bits.
struct RecordWriter {
    std::string bytes;

    void write(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<char>(number | 0x80));
        bytes.push_back(static_cast<char>(number));
    }
    void write_text(std::string_view text);
    void write(const Header& header);
    void write(const Tally& tally);
    void write(std::span<const Extent> extents);
};

struct RecordReader {
    std::string_view rest;

    std::uint64_t read(std::uint64_t most = ~std::uint64_t{0});
    std::string_view read_text();
    Header read_header();
    Tally read_tally();
    std::vector<Extent> read_extents(std::size_t key_words);
};

// Both keep their buffers, and serve one thread.
class BlockEncoder {
public:
    BlockEncoder();
    // The content of a record, which lasts until the next call.
    std::string_view encode(const Block& block);

private:
    std::shared_ptr<void> compressor_;
    RecordWriter plain_;
    std::string compressed_;
};

class BlockDecoder {
public:
    BlockDecoder();
    void decode(std::string_view record, const Extent& extent, Block& block);

private:
    std::shared_ptr<void> decompressor_;
    std::string plain_;
};

// A file of records, each with its size and its checksum. Many threads may read it while one appends.
class RecordFile {
public:
    static constexpr std::size_t overhead = 12;  // of a record, in bytes

    enum class Mode { read, update };

    // An empty path makes a file in memory. Throws Error if it cannot be opened.
    RecordFile(std::filesystem::path path, Mode mode);
    ~RecordFile();
    RecordFile(const RecordFile&) = delete;
    RecordFile& operator=(const RecordFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }

    [[noreturn]] void reject(std::string_view cause) const;
    std::string read_bytes(std::uint64_t offset, std::size_t bytes) const;
    // The content of the record that begins there.
    std::string read(std::uint64_t offset) const;

    // Returns the record's offset.
    std::uint64_t append(std::string_view content);
    void truncate(std::uint64_t size);

private:
    std::filesystem::path path_;
    int descriptor_;
    std::atomic<std::uint64_t> size_ = 0;
};

// A table's index, with the file that holds its blocks. Many threads may use it.
struct TableFile {
    // Throws Error if it is no table, or has a newer format.
    static TableFile open(const std::filesystem::path& path);
    // Returns the size of the file.
    std::uint64_t write(const std::function<void(std::string_view bytes)>& sink) const;

    Header header;
    Tally tally;
    std::vector<Extent> extents;
    std::shared_ptr<const RecordFile> records;
};

}  // namespace zermelo::tablebase
