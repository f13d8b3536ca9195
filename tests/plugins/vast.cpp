// A game whose answer a hook knows at once, and whose proof is far too large to write.

#include <bit>
#include <zermelo/plugin.hpp>

using namespace zermelo;

// The players write 60 bits in turn, and then the WINNER has won.
class VastGame {
public:
    struct State {
        std::uint64_t bits = 1;  // after a leading 1
    };

    static About about() { return {"vast", "sixty bits"}; }

    explicit VastGame(const Spec& /*spec*/) {}

    State start() const { return {}; }
    Player to_move(const State& state) const { return std::bit_width(state.bits) % 2 == 1 ? Player::x : Player::o; }
    std::optional<Outcome> outcome(const State& state) const {
        return state.bits >> 60 != 0 ? std::optional(win_for(Player::WINNER)) : std::nullopt;
    }
    void moves(const State& /*state*/, std::vector<Move>& moves) const { moves.insert(moves.end(), {0, 1}); }
    State play(State state, Move move) const { return {2 * state.bits + move}; }
    Key<1> key(const State& state) const { return {state.bits}; }

    std::string write_move(Move move) const { return std::to_string(move); }
    std::string write_position(const State& state) const { return std::to_string(state.bits); }
    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        return {std::stoull(std::string(text))};
    }

    static constexpr std::array<Technique, 1> techniques{{{"fate", "knows who wins", early_answer_hook}}};

    Verdict early_answer(const State& /*state*/, Question question) const {
        return question.plies == Question::unlimited ? verdict_of(question.attacker == Player::WINNER) : Verdict::open;
    }
};

ZERMELO_PLUGIN(VastGame)
