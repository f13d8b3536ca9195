#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "zermelo/detail/scene.hpp"
#include "zermelo/rules.hpp"
#include "zermelo/topology.hpp"

namespace zermelo {

namespace detail {
class ProofAids;
struct Recipe;
class Symmetry;
template <class KeyType>
struct Expansion;
}  // namespace detail

// What a game says about its board. It has none if there are no cells.
struct BoardFacts {
    int cells = 0;
    std::vector<std::vector<std::string>> lines = {};  // their cells, as labelled
    std::string labels = {};                           // the board, drawn with a label on each cell
    std::string title = {};
    Gluing left_right = Gluing::none;
    Gluing top_bottom = Gluing::none;
};

// Any game, as tools see it. GameOf makes one from Rules, and PluginGame from a plugin's table.
class Game {
public:
    virtual ~Game() = default;

    // The full spec.
    virtual const std::string& spec() const = 0;

    // What its rule file has taken from the memory cap.
    std::size_t input_memory() const { return input_memory_; }

    // The opening position. Throws Error if the game does not let `first` start.
    virtual Position start(std::optional<Player> first) const = 0;
    virtual Player to_move(const Position& position) const = 0;
    virtual std::optional<Outcome> outcome(const Position& position) const = 0;
    // False only if the rules name a winner at every end.
    virtual bool allows_draws() const = 0;
    // Replaces `moves` by the legal moves in ascending order: none once the game is over.
    virtual void moves(const Position& position, std::vector<Move>& moves) const = 0;
    virtual Position play(const Position& position, Move move) const = 0;
    // The identity key, of which the first key_words() are used.
    virtual AnyKey key(const Position& position) const = 0;
    virtual std::size_t key_words() const = 0;
    // How much of a Position it uses.
    virtual std::size_t state_bytes() const = 0;

    // The readers throw Error, and read_move returns only legal moves.
    virtual Position read_position(std::string_view text, std::optional<Player> to_move) const = 0;
    // For a game whose board does not show where the last move has sent the mover.
    virtual Position read_position_after(std::string_view text, std::optional<Player> to_move,
                                         std::string_view last_move) const;
    virtual std::string write_position(const Position& position) const = 0;
    virtual Move read_move(const Position& position, std::string_view text) const = 0;
    virtual std::string write_move(Move move) const = 0;
    // A list of moves from `position`, turned from a foreign notation into the game's own. Throws Error.
    virtual std::string respell(const Position& position, std::string_view moves, std::string_view notation) const;
    // Whether a run of digits is a list of moves, one for each digit.
    virtual bool moves_run_together() const = 0;

    // For people: a move with its other name if it has one, and the position as lines of text.
    virtual std::string describe_move(Move move) const = 0;
    virtual std::string draw(const Position& position) const = 0;
    // Empty if the game cannot tell where its moves land.
    virtual std::string draw_notes(const Position& /*position*/, const Notes& /*notes*/) const { return ""; }
    virtual Scene scene(const Position& /*position*/) const { return {}; }
    virtual BoardFacts board_facts() const = 0;
    // The cells of a line that ended the game, if one did.
    virtual std::vector<std::string> winning_line(const Position& position) const = 0;
    // The moves onto a cell where the opponent could complete a line; empty in a game that is not played like that.
    virtual std::optional<std::vector<Move>> blocking_moves(const Position& position) const = 0;
    // The symmetries that leave `start` as it is, or null if the game knows none.
    virtual std::unique_ptr<detail::Symmetry> symmetry(const Position& start) const = 0;
    // Never null. The game must outlive it.
    virtual std::unique_ptr<detail::ProofAids> proof_aids() const = 0;

    // For searches: the hooks, behind one call per expanded position.
    virtual std::span<const Technique> techniques() const = 0;
    virtual std::size_t search_key_words(Switches switches) const = 0;
    virtual AnyKey search_key(const Position& position, Question question) const = 0;
    virtual void expand(const Position& position, Question question, detail::Expansion<AnyKey>& expansion) const = 0;

    // For inquiries: what is known of a whole search. The defaults know nothing.

    // A limit that asks the same as the question's, and under which more of the table's answers are found.
    virtual int usual_plies(const Position& /*position*/, Question question) const { return question.plies; }
    // The limit up to which a win is likely to be found far sooner than the value, or 0.
    virtual int quick_plies(const Position& /*position*/) const { return 0; }
    // Whether both sides stand alike, and a move never hurts. Then, if the mover cannot win, none of its moves loses.
    virtual bool allows_stealing(const Position& /*position*/, Switches /*switches*/) const { return false; }
    // Whether its hooks estimate the effort of a search, and do not just put moves in order.
    virtual bool estimates_effort() const { return false; }

    // For play where no search reaches the end. Empty if the game has no such hook.
    virtual std::optional<Evaluation> evaluate(const Position& position) const = 0;

    // For guidance. A game without features has no words, and one that ships no weights file has no bytes.
    virtual std::size_t feature_words() const = 0;
    virtual void write_features(const Position& position, Question question, std::uint64_t* words) const = 0;
    virtual std::string_view weights() const = 0;

private:
    friend struct detail::Recipe;

    std::size_t input_memory_ = 0;
};

}  // namespace zermelo
