// Two games and a board, each with one flaw that its spec chooses.

#include <stdexcept>
#include <zermelo/plugin.hpp>

using namespace zermelo;

// Take 1 or 2 of 9 stones, and the last to take wins. So the side to move loses at 0, 3, 6 and 9.
class BrokenGame {
public:
    struct State {
        int stones = 9;
        int bonus = 0;
        Player mover = Player::x;
        std::array<char, 3> padding{};  // spelled out, so that equal states have equal bytes
    };

    static About about() { return {"broken", "a pile", {Parameter::text("flaw", "what is wrong", "none")}}; }

    explicit BrokenGame(const Spec& spec) : flaw_(spec.word("flaw")) { throw_if("throw-make"); }

    State start() const { return {}; }
    Player to_move(const State& state) const { return state.mover; }

    std::optional<Outcome> outcome(const State& state) const {
        if (state.stones == 4) throw_if("throw-outcome");
        if (state.stones > 0) return std::nullopt;
        return state.bonus > 0 ? Outcome::draw : win_for(opponent(state.mover));
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        if (state.stones == 5 && has("throw-number")) throw 42;
        if (state.stones == 4 && has("no-move")) return;
        if (state.stones == 5 && has("cycle")) moves.push_back(-2);
        if (state.stones <= 7 && has("only-cycle")) return moves.push_back(state.stones == 7 ? 2 : -2);
        if (state.stones >= 20 && has("far-cycle")) return moves.push_back(state.stones == 21 ? 1 : -1);
        if (has("endless")) return moves.push_back(-1);
        if (state.stones == 5 && has("move-twice")) moves.push_back(1);
        for (Move taken = 1; taken <= std::min(2, state.stones); ++taken) moves.push_back(taken);
    }

    State play(State state, Move move) const {
        if (state.stones == 5) throw_if("throw-play");
        if (state.stones == 9 && move == 2 && has("hidden-score")) state.bonus = 1;
        return {state.stones - move, state.bonus, opponent(state.mover)};
    }

    Key<1> key(const State& state) const {
        return {static_cast<std::uint64_t>(2 * state.stones + (has("key-without-side") ? 0 : index(state.mover)))};
    }

    std::string write_move(Move move) const {
        throw_if("throw-write");
        if (has("same-move-text")) return "take";
        return move == 2 && has("comma") ? "1,1" : std::to_string(move);
    }

    std::string write_position(const State& state) const {
        return std::string(name(state.mover)) + (has("two-lines") ? "\n" : "") + std::to_string(state.stones);
    }

    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        const int stones = std::stoi(std::string(text.substr(1)));
        if (stones == 5 && has("unreadable")) throw Error("five is unlucky.");
        return {stones, 0, text[0] == 'X' || has("text-without-side") ? Player::x : Player::o};
    }

    static constexpr std::array<Technique, 3> techniques{{
        {"thirds", "knows the losing piles", early_answer_hook},
        {"pruning", "drops moves", candidates_hook},
        {"merging", "merges piles", search_key_hook},
    }};

    Verdict early_answer(const State& state, Question question) const {
        throw_if("throw-hook");
        if (has("wrong-answer") && state.stones == 5) return verdict_of(state.mover != question.attacker);
        if (!has("no-ply-limit")) return Verdict::open;
        return verdict_of((state.stones % 3 != 0) == (state.mover == question.attacker));
    }

    void candidates(const State& state, Question /*question*/, std::vector<Candidate>& candidates) const {
        std::vector<Move> legal;
        moves(state, legal);
        if (state.stones == 5 && has("lost-move")) legal = {1};
        if (state.stones == 5 && has("illegal-move")) legal = {3};
        for (const Move move : legal) candidates.push_back({move});
    }

    Key<1> search_key(State state, Question /*question*/) const {
        if (has("wrong-merge") && state.stones == 6) state.stones = 7;
        if (has("merge-by-remainder")) state.stones %= 3;
        return key(state);
    }

private:
    bool has(std::string_view flaw) const { return flaw_ == flaw; }

    void throw_if(std::string_view flaw) const {
        if (has(flaw)) throw std::logic_error("boom");
    }

    std::string flaw_;
};

// Two piles of three stones. A move takes one stone, and the last wins.
class RankedGame {
public:
    using State = std::array<int, 2>;

    static About about() { return {"ranked", "two piles", {Parameter::text("flaw", "what is wrong", "none")}}; }

    explicit RankedGame(const Spec& spec) : flaw_(spec.word("flaw")) {}

    State start() const { return {3, 3}; }
    Player to_move(State piles) const { return static_cast<Player>(taken(piles) % 2); }
    std::optional<Outcome> outcome(State piles) const {
        return taken(piles) == 6 ? std::optional(Outcome::o_wins) : std::nullopt;
    }
    void moves(State piles, std::vector<Move>& moves) const {
        for (const Move pile : {0, 1}) {
            if (piles[pile] > 0) moves.push_back(pile);
        }
    }
    State play(State piles, Move pile) const {
        --piles[pile];
        return piles;
    }
    Key<1> key(State piles) const { return {static_cast<std::uint64_t>(4 * piles[0] + piles[1])}; }
    std::string write_move(Move pile) const { return std::to_string(pile); }
    std::string write_position(State piles) const { return std::to_string(piles[0]) + '+' + std::to_string(piles[1]); }
    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        return {text.at(0) - '0', text.at(2) - '0'};
    }

    SymmetryGroup symmetries() const { return {2}; }
    State image(State piles, int symmetry) const {
        if (symmetry == 0) return piles;
        return flaw_ == "symmetry" && piles[0] == 0 ? State{0, piles[1] ^ 1} : State{piles[1], piles[0]};
    }

    std::vector<std::uint64_t> layers() const { return {4, 4, 4, 4, 4, flaw_ == "small-layer" ? 0U : 4U, 4}; }
    LayeredRank rank(State piles) const {
        const int layer = flaw_ == "lower-layer" && taken(piles) == 4 ? 2 : taken(piles);
        return {layer, static_cast<std::uint64_t>(flaw_ == "shared-rank" && layer == 3 ? 0 : piles[0])};
    }
    State unrank(LayeredRank rank) const {
        return {static_cast<int>(rank.rank), 6 - rank.layer - static_cast<int>(rank.rank)};
    }

private:
    static int taken(State piles) { return 6 - piles[0] - piles[1]; }

    std::string flaw_;
};

class BrokenBoard : public Topology {
public:
    static About about() { return {"broken-board", "three cells", {Parameter::text("flaw", "what is wrong", "none")}}; }

    explicit BrokenBoard(const Spec& spec) : flaw_(spec.word("flaw")) {}

    int cells() const override { return flaw_ == "huge" ? 2'000'000'000 : 3; }
    std::string cell_name(Cell cell) const override { return flaw_ == "names" ? "a" : std::to_string(cell); }
    Layout layout() const override { return flaw_ == "layout" ? Layout::rectangle(2, 2) : Layout(); }

    std::vector<Line> lines(int /*k*/) const override {
        if (flaw_ == "throw") throw std::logic_error("boom");
        return {{0, flaw_ == "outside" ? 3 : 1}, {1, flaw_ == "twice" ? 1 : 2}};
    }

private:
    std::string flaw_;
};

ZERMELO_PLUGIN(BrokenGame, RankedGame, BrokenBoard)
