#include "zermelo/detail/move_list.hpp"

#include <fmt/format.h>

#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

std::vector<std::string_view> words_of(const Game& game, std::string_view text) {
    std::vector<std::string_view> words;
    for (const std::string_view word : split(text, move_separators)) {
        if (game.notation().moves_run_together() && is_digits(word)) {
            for (std::size_t i = 0; i < word.size(); ++i) words.push_back(word.substr(i, 1));
        } else if (!word.empty()) {
            words.push_back(word);
        }
    }
    return words;
}

}  // namespace

Move find_move(const Game& game, const Position& position, std::string_view text) {
    if (const std::optional<Outcome> outcome = game.outcome(position)) {
        throw Error(*outcome == Outcome::draw ? "the game is already over, and drawn."
                                              : fmt::format("the game is over: {} has already won.", name(*outcome)));
    }
    std::vector<Move> legal;
    game.moves(position, legal);
    for (const Move move : legal) {
        if (game.write_move(move) == text) return move;
    }
    throw Error(fmt::format("it is not a legal move. Legal moves: {}.", write_moves(game, legal)));
}

std::vector<Move> read_moves(const Game& game, Position position, std::string_view text) {
    std::vector<Move> moves;
    for (const std::string_view word : words_of(game, text)) {
        try {
            moves.push_back(game.notation().read_move(position, word));
        } catch (const Error& error) {
            throw Error(fmt::format("move {} ({}): {}", moves.size() + 1, quote(word), error.what()));
        }
        position = game.play(position, moves.back());
    }
    return moves;
}

std::string write_moves(const Game& game, std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves) {
        if (!text.empty()) text += ' ';
        text += game.write_move(move);
    }
    return text;
}

Position play_moves(const Game& game, Position position, std::span<const Move> moves) {
    for (const Move move : moves) position = game.play(position, move);
    return position;
}

}  // namespace zermelo::detail
