// A game with every declaration, and with one flaw that its spec chooses.

#include <zermelo/plugin.hpp>

using namespace zermelo;

// The players take turns to take a coin from either end of the row 1 5 2 2 5 1, and the richer wins. X can take all
// the odd coins or all the even ones, which both make 8, and can do no better. With `coins=odd` the row is 1 5 2 5 1,
// and O wins by 6.
class DeclaredGame {
public:
    struct State {
        int left = 0, right = 0, lead = 0;  // the coins that are gone from each end
    };

    static About about() {
        return {"declared",
                "a row of coins",
                {Parameter::text("flaw", "what is wrong", "none"),
                 Parameter::choice("coins", "how many", {"even", "odd"})}};
    }

    explicit DeclaredGame(const Spec& spec) : flaw_(spec.word("flaw")), coins_{1, 5, 2, 2, 5, 1} {
        if (spec.word("coins") == "odd") coins_ = {1, 5, 2, 5, 1};
    }

    Declarations declarations() const {
        Board board = CellGrid{size(), 1}.board();
        if (has("few-names")) board.cell_names.pop_back();
        if (has("few-places")) board.layout.places.pop_back();
        return {.rules = has("two-lines") ? "Take\na coin." : "Take a coin.",
                .has_draws = !has("no-draws"),
                .most_score = has("low-score")    ? 3
                              : has("high-score") ? 30'001
                                                  : 16,
                .board = board,
                .weights = has("weights") ? "junk" : ""};
    }

    State start() const { return {}; }
    Player to_move(State state) const { return static_cast<Player>((state.left + state.right) % 2); }
    Key<1> key(State state) const {
        return {static_cast<std::uint64_t>(64 * (state.lead + 16) + 8 * state.left + state.right)};
    }
    int score(State state) const { return has("score-for-o") ? -state.lead : state.lead; }

    std::optional<Outcome> outcome(State state) const {
        if (state.left + state.right < size()) return std::nullopt;
        return state.lead == 0 ? Outcome::draw : state.lead > 0 ? Outcome::x_wins : Outcome::o_wins;
    }

    void moves(State /*state*/, std::vector<Move>& moves) const { moves.insert(moves.end(), {0, 1}); }

    State play(State state, Move end) const {
        state.lead += coins_[cell_at(state, end)] * (to_move(state) == Player::x ? 1 : -1);
        ++(end == 0 ? state.left : state.right);
        return state;
    }

    SymmetryGroup symmetries() const { return {2}; }
    State image(State state, int symmetry) const {
        if (symmetry == 0) return state;
        return {state.right, state.left, has("image") ? 2 * state.lead / 3 + state.lead % 2 : state.lead};
    }

    static constexpr std::array<Technique, 4> techniques{{
        {"rest", "bounds the score by the coins that are left", score_bounds_hook},
        {"ends", "knows when the game ends", framing_hook},
        {"merging", "merges positions", search_key_hook},
        {"learning", "is guided by weights", features_hook},
    }};

    ScoreBounds score_bounds(State state, Question /*question*/) const {
        int rest = has("bounds") ? -2 : 0;
        for (int cell = state.left; cell < size() - state.right; ++cell) rest += coins_[cell];
        return {state.lead - std::max(rest, 0), state.lead + std::max(rest, 0)};
    }

    QuestionFraming framing(State state, Question question) const {
        const int left = size() - state.left - state.right - (has("framing") ? 1 : 0);
        return {question.plies >= left ? Question::unlimited : question.plies, has("stealing")};
    }

    // With its flaw it holds for wins, but not for scores.
    Key<1> search_key(State state, Question question) const {
        if (has("key") && question.is_scored) state.lead = 0;
        return key(state);
    }

    Key<1> features(State state, Question /*question*/) const { return key(state); }

    char mark(State state, Cell cell) const {
        if (cell < state.left || cell >= size() - state.right) return has("mark") ? '\n' : '#';
        return '.';
    }
    Cell lands_on(State state, Move end) const { return cell_at(state, end) + (has("lands") ? 1 : 0); }

    std::string write_move(Move end) const { return end == 0 ? "left" : "right"; }
    std::string write_position(State state) const {
        return std::to_string(state.left) + std::to_string(state.right) + ':' + std::to_string(state.lead);
    }
    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        return {text.at(0) - '0', text.at(1) - '0', std::stoi(std::string(text.substr(3)))};
    }

private:
    bool has(std::string_view flaw) const { return flaw_ == flaw; }
    int size() const { return static_cast<int>(coins_.size()); }
    Cell cell_at(State state, Move end) const { return end == 0 ? state.left : size() - 1 - state.right; }

    std::string flaw_;
    std::vector<int> coins_;
};

ZERMELO_PLUGIN(DeclaredGame)
