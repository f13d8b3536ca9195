#pragma once

#include "checker.hpp"

namespace zermelo::api {

// The game that a header names. The rule file is the header's own copy: no path that it names is ever opened.
detail::Recipe recipe_of(const proof::Header& header, detail::Registry registry, std::size_t memory_cap);

// A rule file is the same wherever it lies.
bool is_same_game(const detail::Recipe& one, const detail::Recipe& other);
// Throws Rejection unless a file's game is the one that the user has named as `spec`.
void require_game(const detail::Recipe& named, const detail::Recipe& stored, const std::string& spec);

// Throws Rejection unless the header's position is one of `game`, and is written as that writes it.
Position position_of(const proof::Header& header, const Game& game);

// A proof file, read as far as its steps. The game serves to read and write text; the checker has its own rules.
class OpenProof {
public:
    // `file` must outlive it, and counts towards `memory_cap`. Throws Rejection; or Error if this is no proof, or its
    // game is not known here or does not fit.
    OpenProof(std::string_view file, detail::Registry registry, std::size_t memory_cap);

    const proof::Header& header() const { return header_; }
    const detail::Recipe& recipe() const { return recipe_; }
    const Game& game() const { return *game_; }
    const Position& position() const { return position_; }

    // It is called now and then during a check, and may throw to end it.
    void on_progress(std::function<void()> call) { reader_.on_block(std::move(call)); }

    // Only once. There is advice only with `moves`, which are legal from the position. Throws Rejection, or
    // OutOfMemory.
    checker::Conclusion check(std::optional<std::span<const Move>> moves = {});

    // The legal move that a proof means.
    Move move_of(proof::Code code, const Position& position) const;

private:
    proof::Reader reader_;
    proof::Header header_;
    detail::Recipe recipe_;
    std::unique_ptr<Game> game_;
    std::size_t memory_;  // for the checker
    Position position_;
};

}  // namespace zermelo::api
