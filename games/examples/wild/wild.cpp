// Wild tic-tac-toe on any board: the marks belong to nobody, and a line of one mark ends the game.
// The players are still called X, who starts, and O. The move "O4" puts the mark O on cell 4.
// With marks=x,rule=misere it is Notakto.

#include <algorithm>
#include <bit>
#include <zermelo/plugin.hpp>

using namespace zermelo;

class Wild {
public:
    using Cells = std::uint64_t;

    struct State {
        std::array<Cells, 2> marks{};  // X's, and O's

        Cells taken() const { return marks[0] | marks[1]; }
    };

    static About about() {
        return {"wild",
                "both players place the same marks, until one completes a line",
                {Parameter::board(), Parameter::choice("marks", "X and O, or X alone", {"either", "x"}),
                 Parameter::choice("rule", "a line wins; a line loses", {"normal", "misere"})}};
    }

    explicit Wild(const Spec& spec)
        : board_(spec.board()),
          marks_(spec.word("marks") == "x" ? "X" : "XO"),
          is_misere_(spec.word("rule") == "misere") {
        if (board_.cells > 64) throw Error("wild takes boards of at most 64 cells.");
        for (const Line& line : board_.lines) {
            Cells& cells = lines_.emplace_back();
            for (const Cell cell : line) cells |= Cells{1} << cell;
        }
    }

    Declarations declarations() const {
        return {.rules = std::string("Either player places ") + (marks_ == "X" ? "an X" : "an X or an O") +
                         ". Whoever completes a line of one mark " + (is_misere_ ? "loses." : "wins."),
                .board = board_};
    }

    State start() const { return {}; }
    Player to_move(const State& state) const { return std::popcount(state.taken()) % 2 == 0 ? Player::x : Player::o; }
    Key<2> key(const State& state) const { return state.marks; }

    std::optional<Outcome> outcome(const State& state) const {
        const auto is_complete = [&](Cells line) {
            return (line & ~state.marks[0]) == 0 || (line & ~state.marks[1]) == 0;
        };
        if (std::ranges::any_of(lines_, is_complete))
            return win_for(is_misere_ ? to_move(state) : opponent(to_move(state)));
        if (std::popcount(state.taken()) == board_.cells) return Outcome::draw;
        return std::nullopt;
    }

    // A move is twice the cell, plus 1 for the mark O.
    void moves(const State& state, std::vector<Move>& moves) const {
        for (Cell cell = 0; cell < board_.cells; ++cell) {
            if ((state.taken() >> cell & 1) != 0) continue;
            for (int kind = 0; kind < std::ssize(marks_); ++kind) moves.push_back(2 * cell + kind);
        }
    }

    State play(State state, Move move) const {
        state.marks[move % 2] |= Cells{1} << move / 2;
        return state;
    }

    std::string write_move(Move move) const { return "XO"[move % 2] + std::to_string(move / 2); }

    std::string write_position(const State& state) const {
        std::string text;
        for (Cell cell = 0; cell < board_.cells; ++cell) {
            if (begins_row(cell)) text += '/';
            text += mark(state, cell);
        }
        return text;
    }

    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        std::string given(text);
        std::erase_if(given, [](char letter) { return letter == '/' || letter == ' ' || letter == '\n'; });
        if (std::ssize(given) != board_.cells || given.find_first_not_of(marks_ + '.') != std::string::npos) {
            throw Error("write it like " + write_position(start()) + ", with marks from " + marks_ + '.');
        }
        State state;
        for (Cell cell = 0; cell < board_.cells; ++cell) {
            if (given[cell] != '.') state = play(state, 2 * cell + (given[cell] == 'O' ? 1 : 0));
        }
        return state;
    }

    char mark(const State& state, Cell cell) const {
        return ".XO"[(state.marks[0] >> cell & 1) + 2 * (state.marks[1] >> cell & 1)];
    }

    Cell lands_on(const State& /*state*/, Move move) const { return move / 2; }

private:
    Place place_of(Cell cell) const {
        return board_.layout.places.empty() ? Place{2 * cell} : board_.layout.places[cell];
    }

    bool begins_row(Cell cell) const {
        return cell > 0 &&
               (place_of(cell).y != place_of(cell - 1).y || place_of(cell).layer != place_of(cell - 1).layer);
    }

    Board board_;
    std::string marks_;
    bool is_misere_;
    std::vector<Cells> lines_;
};

ZERMELO_PLUGIN(Wild)
