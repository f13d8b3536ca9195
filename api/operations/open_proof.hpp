#pragma once

#include "checker.hpp"
#include "operations/checksummed_file.hpp"

namespace zermelo::api {

// The game that a header names. The rule file is the header's own copy: no path that it names is ever opened.
detail::Recipe recipe_of(const proof::Header& header, detail::Registry registry, std::size_t memory_cap);

// A rule file is the same wherever it lies.
bool is_same_game(const detail::Recipe& one, const detail::Recipe& other);
// Throws Rejection unless a file's game is the one that the user has named as `spec`.
void require_game(const detail::Recipe& named, const detail::Recipe& stored, const std::string& spec);

// Throws Rejection unless the header's position is one of `game`, and is written as that writes it.
Position position_of(const proof::Header& header, const Game& game);

// A part after the first. Throws Rejection unless it is whole, and its position is one of `game`.
std::unique_ptr<proof::Part> open_later_part(std::string bytes, std::size_t number, const Game& game);

// A proof file, read as far as the steps of its first part. The game serves to read and write text; the checker has its
// own rules.
class OpenProof {
public:
    // Throws Rejection; or Error if this is no proof, or its game is not known here or does not fit.
    OpenProof(ChecksummedFile file, detail::Registry registry, std::size_t memory_cap);

    const proof::Header& header() const { return header_; }
    const detail::Recipe& recipe() const { return recipe_; }
    const Game& game() const { return *game_; }
    const Position& position() const { return position_; }

    // Those that have been read.
    std::uint64_t bytes() const { return file_.bytes(); }

    // It is called now and then during a check, on each of its threads, and may throw to end it.
    void on_progress(std::function<void()> call) { on_progress_ = std::move(call); }

    // Only once, and on all cores that the memory has room for. There is advice only with `moves`, which are legal from
    // the position. Throws Rejection, or OutOfMemory.
    checker::Conclusion check(std::optional<std::span<const Move>> moves = {});

    // The legal move that a proof means.
    Move move_of(proof::Code code, const Position& position) const;

    // For a check that is spread over several processes: one reads the parts, and the others check them.
    bool is_at_end() { return !first_ && file_.is_at_end(); }
    // Null after the last.
    std::unique_ptr<proof::Part> next_part();
    // `bytes` are a part of this proof, which it need not have read.
    checker::CheckedPart check_alone(std::string bytes, std::size_t number) const;
    // What the checker may take.
    std::size_t memory() const { return memory_; }

private:
    ChecksummedFile file_;
    std::unique_ptr<proof::Part> first_;  // until it is checked
    proof::Header header_;
    detail::Recipe recipe_;
    std::unique_ptr<Game> game_;
    std::size_t memory_;
    Position position_;
    std::function<void()> on_progress_;
};

}  // namespace zermelo::api
