#pragma once

#include <algorithm>
#include <utility>

#include "zermelo/detail/game.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/proof_aids.hpp"
#include "zermelo/detail/rules_space.hpp"
#include "zermelo/detail/symmetry.hpp"
#include "zermelo/error.hpp"

namespace zermelo {

// The Game of some Rules. Beside the hooks, Rules may offer any of these under the name that Game gives it, with State
// for Position: allows_draws, read_position_after, read_move, respell, moves_run_together, describe_move, draw,
// draw_notes, scene, board_facts, winning_line, blocking_moves, symmetry, proof_aids and weights.
// `State start(Player first)` lets either side open.
template <Rules R>
class GameOf final : public Game {
public:
    using State = typename R::State;

    GameOf(std::string spec, R rules) : spec_(std::move(spec)), rules_(std::move(rules)) {}

    const R& rules() const { return rules_; }
    const std::string& spec() const override { return spec_; }

    Position start(std::optional<Player> first) const override {
        const State usual = rules_.start();
        if (!first || *first == rules_.to_move(usual)) return Position::of(usual);
        if constexpr (requires { rules_.start(*first); }) {
            return Position::of(rules_.start(*first));
        } else {
            throw Error(std::string(name(*first)) + " cannot start in " + spec_ + ".");
        }
    }

    Player to_move(const Position& position) const override { return rules_.to_move(state(position)); }
    std::optional<Outcome> outcome(const Position& position) const override { return rules_.outcome(state(position)); }

    void moves(const Position& position, std::vector<Move>& moves) const override {
        moves.clear();
        const State from = state(position);
        if (rules_.outcome(from)) return;
        rules_.moves(from, moves);
        if (moves.empty()) throw detail::PositionWithoutMoves(rules_.write_position(from));
        if (!std::is_sorted(moves.begin(), moves.end())) std::sort(moves.begin(), moves.end());
    }

    Position play(const Position& position, Move move) const override {
        return Position::of(rules_.play(state(position), move));
    }

    AnyKey key(const Position& position) const override { return search_key(position, {.switches = 0}); }
    std::size_t key_words() const override { return detail::identity_words<R>; }
    std::size_t state_bytes() const override { return sizeof(State); }

    Position read_position(std::string_view text, std::optional<Player> to_move) const override {
        return Position::of(rules_.read_position(text, to_move));
    }

    Position read_position_after(std::string_view text, std::optional<Player> to_move,
                                 std::string_view last_move) const override {
        if constexpr (requires { &R::read_position_after; }) {
            return Position::of(rules_.read_position_after(text, to_move, last_move));
        }
        return Game::read_position_after(text, to_move, last_move);
    }

    std::string write_position(const Position& position) const override {
        return rules_.write_position(state(position));
    }

    Move read_move(const Position& position, std::string_view text) const override {
        if constexpr (requires { &R::read_move; }) {
            if (!outcome(position)) {
                return detail::find_move(*this, position, write_move(rules_.read_move(state(position), text)));
            }
        }
        return detail::find_move(*this, position, text);
    }

    std::string write_move(Move move) const override { return rules_.write_move(move); }

    std::string respell(const Position& position, std::string_view moves, std::string_view notation) const override {
        if constexpr (requires { &R::respell; }) return rules_.respell(state(position), moves, notation);
        return Game::respell(position, moves, notation);
    }

    bool moves_run_together() const override {
        if constexpr (requires { &R::moves_run_together; }) return rules_.moves_run_together();
        return false;
    }

    std::string describe_move(Move move) const override {
        if constexpr (requires { &R::describe_move; }) return rules_.describe_move(move);
        return write_move(move);
    }

    std::string draw(const Position& position) const override {
        if constexpr (requires { &R::draw; }) return rules_.draw(state(position));
        return write_position(position) + '\n';
    }

    std::string draw_notes([[maybe_unused]] const Position& position,
                           [[maybe_unused]] const Notes& notes) const override {
        if constexpr (requires { &R::draw_notes; }) return rules_.draw_notes(state(position), notes);
        return "";
    }

    Scene scene([[maybe_unused]] const Position& position) const override {
        if constexpr (requires { &R::scene; }) return rules_.scene(state(position));
        return {};
    }

    bool allows_draws() const override {
        if constexpr (requires { &R::allows_draws; }) return rules_.allows_draws();
        return true;
    }

    BoardFacts board_facts() const override {
        if constexpr (requires { &R::board_facts; }) return rules_.board_facts();
        return {};
    }

    std::vector<std::string> winning_line([[maybe_unused]] const Position& position) const override {
        if constexpr (requires { &R::winning_line; }) return rules_.winning_line(state(position));
        return {};
    }

    std::optional<std::vector<Move>> blocking_moves([[maybe_unused]] const Position& position) const override {
        if constexpr (requires { &R::blocking_moves; }) return rules_.blocking_moves(state(position));
        return std::nullopt;
    }

    std::unique_ptr<detail::Symmetry> symmetry([[maybe_unused]] const Position& start) const override {
        if constexpr (requires { &R::symmetry; }) return rules_.symmetry(state(start));
        return nullptr;
    }

    std::unique_ptr<detail::ProofAids> proof_aids() const override {
        if constexpr (requires { &R::proof_aids; }) return rules_.proof_aids();
        return std::make_unique<detail::ProofAids>();
    }

    std::span<const Technique> techniques() const override { return detail::techniques_of<R>(); }
    std::size_t search_key_words(Switches switches) const override { return space(switches).key_words(); }

    AnyKey search_key(const Position& position, Question question) const override {
        AnyKey words{};
        space(question.switches).write_key(state(position), question, words);
        return words;
    }

    void expand(const Position& position, Question question, detail::Expansion<AnyKey>& expansion) const override {
        space(question.switches).expand(state(position), question, expansion, [](const detail::Child<AnyKey>&) {});
    }

    int usual_plies([[maybe_unused]] const Position& position, Question question) const override {
        if constexpr (detail::HasBuiltInKnowledge<R>) return rules_.usual_plies(state(position), question);
        return question.plies;
    }

    int quick_plies([[maybe_unused]] const Position& position) const override {
        if constexpr (detail::HasBuiltInKnowledge<R>) return rules_.quick_plies(state(position));
        return 0;
    }

    bool allows_stealing([[maybe_unused]] const Position& position, [[maybe_unused]] Switches switches) const override {
        if constexpr (detail::HasBuiltInKnowledge<R>) return rules_.allows_stealing(state(position), switches);
        return false;
    }

    bool estimates_effort() const override {
        if constexpr (detail::HasBuiltInKnowledge<R>) return rules_.estimates_effort();
        return false;
    }

    std::optional<Evaluation> evaluate([[maybe_unused]] const Position& position) const override {
        if constexpr (detail::HasEvaluation<R>) return rules_.evaluate(state(position));
        return std::nullopt;
    }

    std::size_t feature_words() const override { return detail::feature_words_of<R>(); }

    void write_features(const Position& position, Question question, std::uint64_t* words) const override {
        space(question.switches).write_features(state(position), question, words);
    }

    std::string_view weights() const override {
        if constexpr (detail::HasFeatures<R> && requires { &R::weights; }) return rules_.weights();
        return {};
    }

private:
    static State state(const Position& position) { return position.as<State>(); }
    detail::RulesSpace<R> space(Switches switches) const { return {rules_, switches}; }

    std::string spec_;
    R rules_;
};

}  // namespace zermelo
