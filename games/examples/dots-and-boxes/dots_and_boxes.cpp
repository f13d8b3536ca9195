// Dots and boxes: join two dots, and whoever closes a box takes it and moves again. The most boxes win.
// The position "O:1-0:a1-b1+a1-a2+…" has O to move, a score of 1 to 0 for X, and those edges drawn.

#include <algorithm>
#include <bit>
#include <zermelo/plugin.hpp>

using namespace zermelo;

class DotsAndBoxes {
public:
    using Edges = std::uint64_t;

    struct State {
        Edges drawn = 0;
        std::array<std::uint8_t, 2> boxes{};
        Player mover = Player::x;
    };

    static About about() {
        return {"dots-and-boxes",
                "close boxes, each of which earns another turn",
                {Parameter::size("w", "boxes across", 2, 1, 5), Parameter::size("h", "boxes down", 2, 1, 5)}};
    }

    explicit DotsAndBoxes(const Spec& spec) : width_(spec.integer("w")), height_(spec.integer("h")) {
        for (int row = 0; row <= height_; ++row) {
            for (int column = 0; column < width_; ++column)
                names_.push_back(dot(row, column) + '-' + dot(row, column + 1));
            if (row == height_) break;
            for (int column = 0; column <= width_; ++column)
                names_.push_back(dot(row, column) + '-' + dot(row + 1, column));
        }
        all_ = (Edges{1} << names_.size()) - 1;
        boxes_at_.resize(names_.size());
        for (int row = 0; row < height_; ++row) {
            for (int column = 0; column < width_; ++column) {
                const std::array sides{top(row, column), top(row + 1, column), left(row, column),
                                       left(row, column + 1)};
                Edges box = 0;
                for (const Move side : sides) box |= Edges{1} << side;
                for (const Move side : sides) boxes_at_[side].push_back(box);
            }
        }
        for (int symmetry = 0; symmetry < symmetries().order; ++symmetry) {
            for (Move edge = 0; edge < std::ssize(names_); ++edge)
                images_[symmetry].push_back(image_of(edge, symmetry));
        }
    }

    Declarations declarations() const {
        return {
            .rules = "Join two dots. Whoever closes a box takes it, and moves again. The score is X's boxes less O's.",
            .has_draws = width_ * height_ % 2 == 0,
            .most_score = width_ * height_};
    }

    State start() const { return {}; }
    Player to_move(const State& state) const { return state.mover; }

    // The edges do not tell who took the boxes, nor whose turn it is.
    Key<2> key(const State& state) const {
        return {state.drawn, static_cast<std::uint64_t>(2 * state.boxes[0] + index(state.mover))};
    }

    int score(const State& state) const { return state.boxes[0] - state.boxes[1]; }

    std::optional<Outcome> outcome(const State& state) const {
        if (state.drawn != all_) return std::nullopt;
        return score(state) == 0 ? Outcome::draw : score(state) > 0 ? Outcome::x_wins : Outcome::o_wins;
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        for (Edges rest = all_ & ~state.drawn; rest != 0; rest &= rest - 1) moves.push_back(std::countr_zero(rest));
    }

    State play(State state, Move move) const {
        state.drawn |= Edges{1} << move;
        const auto closed =
            std::ranges::count_if(boxes_at_[move], [&](Edges box) { return (box & ~state.drawn) == 0; });
        state.boxes[index(state.mover)] += static_cast<std::uint8_t>(closed);
        if (closed == 0) state.mover = opponent(state.mover);
        return state;
    }

    // The mirror images, and on a square the turns too.

    SymmetryGroup symmetries() const { return {width_ == height_ ? 8 : 4}; }

    State image(State state, int symmetry) const {
        Edges rest = std::exchange(state.drawn, 0);
        for (; rest != 0; rest &= rest - 1) state.drawn |= Edges{1} << images_[symmetry][std::countr_zero(rest)];
        return state;
    }

    // The hooks.

    static constexpr std::array<Technique, 2> techniques{{
        {"open-boxes", "bounds the score by the boxes that are left", score_bounds_hook},
        {"sacrifices", "takes boxes first, and gives them away last", candidates_hook},
    }};

    ScoreBounds score_bounds(const State& state, Question /*question*/) const {
        const int open = width_ * height_ - state.boxes[0] - state.boxes[1];
        return {score(state) - open, score(state) + open};
    }

    // It only orders the moves, and so holds for every question.
    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        for (Edges rest = all_ & ~state.drawn; rest != 0; rest &= rest - 1) {
            const Move move = std::countr_zero(rest);
            const auto leaves = [&](int missing) {
                return std::ranges::any_of(boxes_at_[move],
                                           [&](Edges box) { return std::popcount(box & ~state.drawn) == missing + 1; });
            };
            const unsigned effort = leaves(0) ? 1 : leaves(1) ? 4 : 2;
            candidates.push_back(
                {move, Verdict::open, ProofNumbers{effort, 2}.seen_by(state.mover == question.attacker)});
        }
    }

    // Text.

    std::string write_move(Move move) const { return names_[move]; }

    std::string write_position(const State& state) const {
        std::string text = heading(state);
        for (Edges rest = state.drawn; rest != 0; rest &= rest - 1) {
            text += (rest == state.drawn ? "" : "+") + names_[std::countr_zero(rest)];
        }
        return text;
    }

    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        const std::size_t head = text.rfind(':') + 1;
        State state;
        for (std::string_view rest = text.substr(head); !rest.empty();) {
            const std::string_view edge = rest.substr(0, rest.find('+'));
            const auto move = static_cast<Move>(std::ranges::find(names_, edge) - names_.begin());
            if (move == std::ssize(names_) || has(state, move)) throw Error(std::string(edge) + " is not a free edge.");
            state = play(state, move);
            rest.remove_prefix(std::min(edge.size() + 1, rest.size()));
        }
        const int closed = state.boxes[0] + state.boxes[1];
        state.mover = text.starts_with('O') ? Player::o : Player::x;
        for (int first = 0; first <= closed; ++first) {
            state.boxes = {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(closed - first)};
            if (heading(state) == text.substr(0, head)) return state;
        }
        throw Error("begin with the side to move and a score that fits the edges, such as " + heading(state));
    }

    std::string draw(const State& state) const {
        std::string text;
        for (int row = 0; row <= height_; ++row) {
            text += "  " + std::to_string(height_ + 1 - row) + "  +";
            for (int column = 0; column < width_; ++column) text += has(state, top(row, column)) ? "---+" : "   +";
            text += "\n  ";
            if (row == height_) break;
            for (int column = 0; column <= width_; ++column) text += has(state, left(row, column)) ? "   |" : "    ";
            text += '\n';
        }
        return text + std::string("   a   b   c   d   e   f", 4 + 4 * width_) + "\n\n  Boxes: X " +
               std::to_string(state.boxes[0]) + ", O " + std::to_string(state.boxes[1]) + '\n';
    }

private:
    static bool has(const State& state, Move edge) { return (state.drawn >> edge & 1) != 0; }

    static std::string heading(const State& state) {
        return std::string(name(state.mover)) + ':' + std::to_string(state.boxes[0]) + '-' +
               std::to_string(state.boxes[1]) + ':';
    }

    std::string dot(int row, int column) const {
        return static_cast<char>('a' + column) + std::to_string(height_ + 1 - row);
    }

    // Edges are numbered in reading order.
    Move top(int row, int column) const { return row * (2 * width_ + 1) + column; }
    Move left(int row, int column) const { return top(row, column) + width_; }

    // By its middle, in half boxes from the top left.
    Move image_of(Move edge, int symmetry) const {
        const int place = edge % (2 * width_ + 1);
        int x = place < width_ ? 2 * place + 1 : 2 * (place - width_);
        int y = edge / (2 * width_ + 1) * 2 + (place < width_ ? 0 : 1);
        if ((symmetry & 1) != 0) x = 2 * width_ - x;
        if ((symmetry & 2) != 0) y = 2 * height_ - y;
        if ((symmetry & 4) != 0) std::swap(x, y);
        return y % 2 == 0 ? top(y / 2, x / 2) : left(y / 2, x / 2);
    }

    int width_;
    int height_;
    Edges all_ = 0;
    std::vector<std::string> names_;            // by edge
    std::vector<std::vector<Edges>> boxes_at_;  // by edge
    std::array<std::vector<Move>, 8> images_;   // by symmetry and edge
};

ZERMELO_PLUGIN(DotsAndBoxes)
