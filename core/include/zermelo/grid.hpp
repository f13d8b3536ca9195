#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "zermelo/error.hpp"
#include "zermelo/outcome.hpp"
#include "zermelo/topology.hpp"

namespace zermelo {

// The cells of a game on a rectangle, in reading order, with their names and with positions as text. The text
// "O:X../.../..." has O to move.
struct CellGrid {
    struct Reading {
        std::string marks;  // by cell
        Player mover;
    };

    int width = 0;
    int height = 0;
    bool numbers_down = false;  // row 1 is at the top, as in Othello, and not at the bottom, as in chess

    // Such as "b2".
    std::string name(Cell cell) const {
        return static_cast<char>('a' + cell % width) +
               std::to_string(numbers_down ? cell / width + 1 : height - cell / width);
    }

    // For Declarations.
    Board board() const {
        Board board{width * height, {}, {}, Layout::rectangle(width, height), {}};
        for (Cell cell = 0; cell < board.cells; ++cell) board.cell_names.push_back(name(cell));
        return board;
    }

    // `mark_of` gives a cell's character.
    std::string write(Player mover, const auto& mark_of) const {
        std::string text(zermelo::name(mover));
        for (Cell cell = 0; cell < width * height; ++cell) {
            if (cell % width == 0) text += cell == 0 ? ':' : '/';
            text += mark_of(cell);
        }
        return text;
    }

    // Its inverse, for the marks that are `allowed`, of which the first is a free cell. The text may leave the mover to
    // `side`, part its rows by line ends, and have spaces and small letters. Throws Error.
    Reading read(std::string_view text, std::optional<Player> side, std::string_view allowed = ".XO") const {
        std::string plain;
        for (const char sign : text) {
            const bool is_small = (sign == 'x' || sign == 'o') && allowed.find(sign) == allowed.npos;
            if (sign != ' ' && sign != '\t' && sign != '\r')
                plain += is_small ? static_cast<char>(sign - 'a' + 'A') : sign;
        }
        if (plain.starts_with("X:") || plain.starts_with("O:")) {
            side = plain[0] == 'X' ? Player::x : Player::o;
            plain.erase(0, 2);
        }
        const auto refusal = [&](const std::string& cause) {
            return Error(cause + " Write it like " + write(Player::x, [&](Cell) { return allowed[0]; }) +
                         ", with the marks " + std::string(allowed) + " and the side to move first.");
        };
        std::string marks;
        const bool has_rows = plain.find_first_of("/\n") != plain.npos;
        for (std::size_t begin = 0; begin < plain.size();) {
            const std::string row = plain.substr(begin, plain.find_first_of("/\n", begin) - begin);
            if (row.find_first_not_of(allowed) != row.npos) throw refusal("it has a character that is no mark.");
            if (has_rows && !row.empty() && std::ssize(row) != width)
                throw refusal("a row must have " + std::to_string(width) + " cells.");
            marks += row;
            begin += row.size() + 1;
        }
        if (std::ssize(marks) != width * height)
            throw refusal("it must have " + std::to_string(width * height) + " cells.");
        if (!side) throw refusal("it does not say who is to move.");
        return {marks, *side};
    }
};

}  // namespace zermelo
