#include "benchmark/parts.hpp"

#include <fmt/os.h>
#include <fmt/ranges.h>

#include <numeric>
#include <random>

#include "zermelo/detail/board.hpp"

namespace zermelo::benchmark {
namespace {

// All the lines and cells that the limits allow.
std::vector<Line> random_lines(std::size_t length) {
    std::mt19937 random;
    Line cells(detail::most_cells);
    std::iota(cells.begin(), cells.end(), 0);
    std::vector<Line> lines(std::min(detail::most_lines, detail::most_cells_in_lines / length));
    for (Line& line : lines) std::ranges::sample(cells, std::back_inserter(line), static_cast<int>(length), random);
    return lines;
}

// A vast group.
std::vector<Line> all_triples(int cells) {
    std::vector<Line> lines;
    for (Cell a = 0; a < cells; ++a) {
        for (Cell b = 0; b < a; ++b) {
            for (Cell c = 0; c < b; ++c) lines.push_back({a, b, c});
        }
    }
    return lines;
}

// The rows, columns and symbols of a Latin square: very regular, which is hard for nauty.
std::vector<Line> latin_square(int side) {
    std::vector<Line> lines;
    for (Cell row = 0; row < side; ++row) {
        for (Cell column = 0; column < side; ++column) {
            const bool is_swapped = row % (side / 2) == 0 && column % (side / 2) == 0;
            lines.push_back({row, side + column, 2 * side + (row + column + (is_swapped ? side / 2 : 0)) % side});
        }
    }
    return lines;
}

}  // namespace

std::vector<std::string> largest_boards(const std::filesystem::path& folder) {
    const auto file = [&](const char* name, const std::vector<Line>& lines) {
        std::string path = folder / name;
        fmt::output_file(path).print("cells = {}\nlines = {}\n", detail::most_cells, lines);
        return path;
    };
    return {"torus19:k=10",
            "projective19",
            "plane19:k=1",
            "cube:n=7,d=3",
            "cube:n=2,d=8",
            file("no-lines.toml", {}),
            file("random-10.toml", random_lines(10)),
            file("random-380.toml", random_lines(380)),
            file("all-triples.toml", all_triples(67)),
            file("latin-square.toml", latin_square(128))};
}

}  // namespace zermelo::benchmark
