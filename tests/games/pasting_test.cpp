// Random positions, written in random styles with prose around them, and sometimes damaged as pasting damages them.

#include <gmock/gmock.h>

#include <regex>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/position_input.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::test {
namespace {

struct Signs {
    std::string x, o, free;
    bool needs_option = false;
};

struct Frame {
    std::string left, between, right, rule;  // the rule is repeated for each cell
    bool may_have_labels = true;
};

class Scribe {
public:
    explicit Scribe(std::mt19937& random) : random_(random) {}

    detail::PositionInput write(const std::string& plain) {
        const Signs signs = pick<Signs>({{"X", "O", "."},
                                         {"x", "o", "-"},
                                         {"X", "O", "_"},
                                         {"X", "O", " "},
                                         {"x", "o", " "},
                                         {"x", "o", "b"},
                                         {"X", "O", "E"},
                                         {"X", "O", "+"},
                                         {"X", "O", "EMPTY"},
                                         {"1", "2", "0"},
                                         {"1", "-1", "0"},
                                         {"❌", "⭕", "⬜"},
                                         {"R", "Y", ".", true},
                                         {"B", "W", "+", true},
                                         {"red", "yellow", "none", true},
                                         {"🔴", "⚫", "⚪", true}});
        const bool gives_marks = signs.free != " " && chance(signs.needs_option ? 0.8 : 0.2);
        std::string text = prose() + wrapped(board(plain, signs)) + prose();
        if (chance(0.2)) text = std::regex_replace(text, std::regex("\n"), "\r\n");
        return {.position = text, .marks = gives_marks ? signs.x + ',' + signs.o + ',' + signs.free : ""};
    }

private:
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[random_() % choices.size()];
    }

    bool chance(double probability) { return static_cast<double>(random_() % 1000) < 1000 * probability; }

    static std::string framed(std::string_view row, const Signs& signs, const Frame& frame) {
        std::string text = frame.left;
        for (const char& mark : row) {
            if (&mark != row.data()) text += frame.between;
            text += mark == 'X' ? signs.x : mark == 'O' ? signs.o : signs.free;
        }
        return text + frame.right;
    }

    static std::string letters_over(std::size_t columns) {
        std::string text;
        for (std::size_t column = 0; column < columns; ++column) text += {' ', static_cast<char>('a' + column)};
        return text + '\n';
    }

    std::string board(const std::string& plain, const Signs& signs) {
        // The first two would run long signs together.
        const std::vector<Frame> frames{{"", "", "", ""},
                                        {"|", "", "|", "", false},
                                        {"", " ", "", ""},
                                        {"", " ", "", "--"},
                                        {"| ", " ", " |", ""},
                                        {"", "|", "", "--"},
                                        {" ", " | ", " ", "---+"},
                                        {" ", " | ", " ", "---|"},
                                        {"| ", " | ", " |", "+---"},
                                        {"│ ", " │ ", " │", "┼───"},
                                        {"", ",", "", ""},
                                        {"", "\t", "", ""},
                                        {"['", "', '", "'],", "", false}};
        const std::ptrdiff_t skipped = signs.free.size() > 3 || signs.o == "-1" ? 2 : 0;
        const Frame frame = pick<Frame>({frames.begin() + skipped, frames.end()});
        const std::vector<std::string_view> rows = detail::split(plain, "/");
        const bool has_labels = frame.may_have_labels && signs.free != " " && chance(0.3);
        const bool is_trimmed = signs.free == " " && !frame.right.empty() && chance(0.3);
        // Spaces that collapse inside a frame leave a trace. Elsewhere they can make another board.
        const bool has_collapsed = frame.left.starts_with("| ") && chance(0.3);
        std::string text = has_labels ? letters_over(rows[0].size()) : "";
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < rows[0].size() && row > 0; ++column) text += frame.rule;
            if (row > 0 && !frame.rule.empty()) text += '\n';
            if (has_labels) text += std::to_string(rows.size() - row) + ' ';
            text += framed(rows[row], signs, frame);
            if (is_trimmed) text.erase(text.find_last_not_of(' ') + 1);
            if (chance(0.02)) text += "   <-- look here";
            if (row + 1 < rows.size()) text += '\n';
        }
        return has_collapsed ? std::regex_replace(text, std::regex(" +"), " ") : text;
    }

    std::string wrapped(const std::string& board) {
        const auto [before, after] = pick<std::pair<std::string, std::string>>({{"", ""},
                                                                                {"", ""},
                                                                                {"```\n", "\n```"},
                                                                                {"[code]", "[/code]"},
                                                                                {"[code]\n", "\n[/code]"},
                                                                                {"<pre>", "</pre>"},
                                                                                {"[font=Courier]", "[/font]"}});
        return before + board + after + '\n';
    }

    std::string prose() {
        return pick<std::string>({"", "", "", "Here is my board:\n", "\nThanks in advance!\n\n", "bad move by o?\n",
                                  "X is the computer, and O is me.\n", "Why does O move there... any idea?\n",
                                  "After move 12 (depth 3) it says 0 - 1.\n", "Player 1: X, player 2: O\n",
                                  "It should be a draw, but the next move of O loses\n", "# board 1\n"});
    }

    std::mt19937& random_;
};

TEST(Pasting, ABoardInAnyStyleIsReadAsItselfOrRefused) {
    std::mt19937 random(17);
    Scribe scribe(random);
    int read = 0;
    int all = 0;
    for (const auto& [spec, games] : {std::pair("plane3", 400),
                                      {"plane:w=4,h=3", 100},
                                      {"plane5:k=4", 30},
                                      {"connect4", 30},
                                      {"plane:w=15,h=12,k=4", 3}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        for (int round = 0; round < games; ++round) {
            for (const Position& position : random_game(*game, random)) {
                const detail::PositionInput input = scribe.write(game->write_position(position));
                ++all;
                error_of([&] {
                    const Position found = detail::read_record(*game, input, 1 << 30).end;
                    EXPECT_EQ(game->key(found), game->key(position))
                        << *input.position << "--marks " << input.marks << "\nis not " << game->write_position(found);
                    ++read;
                });
            }
        }
    }
    EXPECT_GT(read, all * 2 / 3) << "of " << all;
}

}  // namespace
}  // namespace zermelo::test
