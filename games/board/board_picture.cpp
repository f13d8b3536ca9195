#include "board/board_picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "board/captions.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/grid.hpp"

namespace zermelo::games {
namespace {

using Labels = std::vector<std::string>;
using TextLines = std::vector<std::string>;

constexpr std::size_t page_width = 100;

std::size_t width_of(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::size_t widest(const Labels& labels) { return width_of(std::ranges::max(labels, {}, width_of)); }

void pad(std::string& text, std::size_t width) { text.append(width - std::min(width, width_of(text)), ' '); }

// Puts blocks of text side by side, as many as fit the page.
std::string side_by_side(const std::vector<TextLines>& blocks, std::size_t gap) {
    std::size_t width = 0;
    for (const TextLines& block : blocks) width = std::max(width, widest(block) + gap);
    const std::size_t abreast = std::max<std::size_t>(page_width / width, 1);

    std::string text;
    for (std::size_t first = 0; first < blocks.size(); first += abreast) {
        TextLines lines;
        for (std::size_t i = first; i < std::min(first + abreast, blocks.size()); ++i) {
            lines.resize(std::max(lines.size(), blocks[i].size()));
            for (std::size_t row = 0; row < blocks[i].size(); ++row) {
                pad(lines[row], (i - first) * width);
                lines[row] += blocks[i][row];
            }
        }
        if (first > 0) text += '\n';
        for (const std::string& line : lines) text += (line.empty() ? "" : "  ") + line + '\n';
    }
    return text;
}

// Labels at their places in one layer, flush right in slots of one width.
class Canvas {
public:
    void put(int x, int y, std::string label) { labels_[{y, x}] = std::move(label); }

    TextLines lines() const {
        int left = labels_.begin()->first.second;
        std::size_t slot = 0;
        for (const auto& [place, label] : labels_) {
            left = std::min(left, place.second);
            slot = std::max(slot, width_of(label));
        }
        const bool is_staggered = std::ranges::any_of(labels_, [](const auto& at) { return at.first.second % 2 != 0; });
        const std::size_t pitch = slot + (is_staggered && slot % 2 == 0 ? 2 : 1);

        const int top = labels_.begin()->first.first;
        TextLines lines(labels_.rbegin()->first.first - top + 1);
        for (const auto& [place, label] : labels_) {
            std::string& line = lines[place.first - top];
            pad(line, (place.second - left) * pitch / 2 + slot - width_of(label));
            line += label;
        }
        return lines;
    }

private:
    std::map<std::pair<int, int>, std::string> labels_;
};

class Picture {
public:
    Picture(const Board& board, bool gravity) : board_(board), layers_(layers_of(board)) {
        const std::vector<Place>& places = board.layout.places;
        width_ = layers_.front().front().cells;
        height_ = static_cast<int>(layers_.front().size());
        const std::vector<Place> rectangle = Layout::rectangle(width_, height_).places;
        is_rectangle_ = !places.empty() && std::equal(rectangle.begin(), rectangle.end(), places.begin(), places.end());
        counts_down_ = !places.empty() && height_ > 1 && is_named_from_the_top();
        has_axes_ =
            counts_down_ || (!places.empty() && board.cell_names.front().ends_with(fmt::format("a{}", height_)) &&
                             (is_rectangle_ || layers_.size() > 1));
        numbers_columns_ = gravity && is_rectangle_ && has_a_column_under_each(places);
    }

    // Whether the picture itself tells each cell's name.
    bool has_axes() const { return has_axes_; }
    bool is_glued() const {
        return is_rectangle_ && (board_.layout.left_right != Gluing::none || board_.layout.top_bottom != Gluing::none);
    }

    std::string draw(const Labels& labels, bool shows_gluing) const {
        std::vector<TextLines> blocks;
        if (board_.layout.places.empty()) {
            for (Cell cell = 0; cell < board_.cells; ++cell) blocks.push_back({board_.cell_names[cell], labels[cell]});
            return side_by_side(blocks, 1);
        }
        for (const std::vector<Row>& layer : layers_) {
            TextLines& block = blocks.emplace_back(draw_layer(layer, labels, shows_gluing && is_glued()));
            if (layers_.size() > 1) block.insert(block.begin(), fmt::format("Layer {}", blocks.size()));
        }
        return side_by_side(blocks, 4);
    }

private:
    // With a1 at the top left, and rows of one length, as in Othello and Hex.
    bool is_named_from_the_top() const {
        const auto is_whole = [&](Row row) { return row.cells == width_; };
        return layers_.size() == 1 && std::ranges::all_of(layers_.front(), is_whole) &&
               board_.layout.places.back().y == height_ - 1 &&
               board_.cell_names == CellGrid{width_, height_, true}.board().cell_names;
    }

    bool has_a_column_under_each(const std::vector<Place>& places) const {
        for (int i = 0; i < std::ssize(board_.columns); ++i) {
            if (std::ranges::any_of(board_.columns[i], [&](Cell cell) { return places[cell].x != 2 * i; }))
                return false;
        }
        return true;
    }

    TextLines draw_layer(const std::vector<Row>& rows, const Labels& labels, bool shows_gluing) const {
        Canvas canvas;
        for (Cell cell = rows.front().first; cell < rows.back().first + rows.back().cells; ++cell) {
            canvas.put(board_.layout.places[cell].x, board_.layout.places[cell].y,
                       labels[cell] + (shows_gluing ? " " : ""));
        }
        const int margin = shows_gluing && board_.layout.top_bottom != Gluing::none ? 1 : 0;
        if (shows_gluing) put_neighbours(canvas, labels);
        for (int column = 0; column < width_ && (has_axes_ || numbers_columns_); ++column) {
            const std::string label =
                numbers_columns_ ? std::to_string(column + 1) : std::string{static_cast<char>('a' + column)};
            // The columns of a slanted board go on in their own direction.
            const auto x_in = [&](int row) { return board_.layout.places[row * width_ + column].x; };
            canvas.put(counts_down_ ? 2 * x_in(height_ - 1) - x_in(height_ - 2) : 2 * column, height_ + margin,
                       label + (shows_gluing ? " " : ""));
        }
        TextLines lines = canvas.lines();
        for (int i = 0; i < std::ssize(lines); ++i) {
            lines[i].erase(lines[i].find_last_not_of(' ') + 1);
            if (!has_axes_ || numbers_columns_) continue;
            const int number = counts_down_ ? i + 1 - margin : height_ + margin - i;
            const std::string label = number >= 1 && number <= height_ ? std::to_string(number) : "";
            lines[i] = fmt::format("{:>{}}  {}", label, std::to_string(height_).size(), lines[i]);
        }
        // The floor, which also keeps the columns' numbers apart from the cells'.
        if (numbers_columns_) lines.insert(lines.end() - 1, std::string(widest(lines), '-'));
        return lines;
    }

    // Around the rectangle, the cell that a straight step across the edge leads to.
    void put_neighbours(Canvas& canvas, const Labels& labels) const {
        const auto beyond = [&](int column, int row) { return "(" + labels[row * width_ + column] + ")"; };
        const Layout& layout = board_.layout;
        for (int row = 0; row < height_ && layout.left_right != Gluing::none; ++row) {
            const int other = layout.left_right == Gluing::twisted ? height_ - 1 - row : row;
            canvas.put(-2, row, beyond(width_ - 1, other));
            canvas.put(2 * width_, row, beyond(0, other));
        }
        for (int column = 0; column < width_ && layout.top_bottom != Gluing::none; ++column) {
            const int other = layout.top_bottom == Gluing::twisted ? width_ - 1 - column : column;
            canvas.put(2 * column, -1, beyond(other, height_ - 1));
            canvas.put(2 * column, height_, beyond(other, 0));
        }
    }

    const Board& board_;
    std::vector<std::vector<Row>> layers_;
    int width_;
    int height_;
    bool is_rectangle_;
    bool counts_down_;
    bool has_axes_;
    bool numbers_columns_;
};

// Without a floor, whose length varies.
Labels words_in(std::string_view text) {
    Labels words;
    for (const std::string_view word : detail::split(text, detail::white_space)) {
        if (word.find_first_not_of('-') != std::string_view::npos) words.emplace_back(word);
    }
    return words;
}

// Whether the `pattern` that ends at `end` is not just a part of a larger board's picture.
bool is_whole_picture(const Labels& given, const Labels& pattern, Labels::const_iterator end) {
    const auto is_mark = [](const std::string& word) { return word == "X" || word == "O" || word == "."; };
    const auto begin = end - std::ssize(pattern);
    const bool has_mark_before = begin != given.begin() && is_mark(begin[-1]);
    const bool has_mark_after = given.end() - end > 1 && is_mark(end[1]) && (is_mark(*end) || detail::is_digits(*end));
    return !has_mark_before && !has_mark_after;
}

std::string say_gluing(std::string_view edges, Gluing gluing) {
    if (gluing == Gluing::none) return "";
    return fmt::format("The {} edges are glued{}.\n", edges, gluing == Gluing::twisted ? " with a twist" : "");
}

}  // namespace

std::string draw_marks(const Board& board, const Marks& marks, bool gravity) {
    Labels labels;
    for (const char mark : marks) labels.emplace_back(1, mark);
    return draw_words(board, labels, gravity);
}

std::string draw_words(const Board& board, const std::vector<std::string>& words, bool gravity) {
    return Picture(board, gravity).draw(words, false);
}

// Where layers stand side by side, the order of the words depends on their width. So the picture is drawn with each
// cell's number in the guise of one character, and as wide as a mark or a note may be.
std::optional<Marks> read_picture(const Board& board, std::string_view text, bool gravity) {
    constexpr char guise = '\1';
    constexpr std::size_t widest_note = 5;
    constexpr std::size_t longest_page = std::size_t{64} << 10;
    const Labels given = words_in(text.substr(0, longest_page));
    for (std::size_t width = 1; width <= widest_note && given.size() > static_cast<std::size_t>(board.cells); ++width) {
        Labels slots;
        for (Cell cell = 0; cell < board.cells; ++cell) {
            slots.push_back(
                std::string{guise, static_cast<char>(0x80 + cell / 64), static_cast<char>(0x80 + cell % 64)} +
                std::string(width - 1, guise));
        }
        const Labels pattern = words_in(draw_words(board, slots, gravity));
        const auto fits = [](const std::string& word, const std::string& wanted) {
            return wanted.front() == guise ? word == "X" || word == "O" || word == "." || is_note(word)
                                           : word == wanted;
        };
        auto word = std::search(given.begin(), given.end(), pattern.begin(), pattern.end(), fits);
        // A picture of nothing but marks could be part of a larger board.
        if (word == given.end() || pattern.size() == slots.size()) continue;
        Marks marks(board.cells, '.');
        for (const std::string& wanted : pattern) {
            if (wanted.front() == guise && !is_note(*word))
                marks[(wanted[1] & 63) * 64 + (wanted[2] & 63)] = word->front();
            ++word;
        }
        if (is_whole_picture(given, pattern, word)) return marks;
    }
    return std::nullopt;
}

std::string draw_labels(const Board& board, bool gravity) {
    Labels numbers;
    for (Cell cell = 0; cell < board.cells; ++cell) numbers.push_back(std::to_string(cell));
    const bool has_names = board.cell_names != numbers;
    if (board.layout.places.empty() && !has_names) return fmt::format("The cells are 0 to {}.\n", board.cells - 1);

    const Picture picture(board, gravity);
    std::string text = picture.draw(numbers, true);
    if (picture.is_glued()) {
        text += '\n' + say_gluing("left and right", board.layout.left_right) +
                say_gluing("top and bottom", board.layout.top_bottom) + "In brackets: the cell across the edge.\n";
    }
    if (has_names && !picture.has_axes() && !board.layout.places.empty()) {
        text += '\n' + picture.draw(board.cell_names, false);
    }
    if (gravity) {
        text += fmt::format("\nA move is a column, from 1 to {}. Column 1 fills in the order {}.\n",
                            board.columns.size(), fmt::join(board.columns.front(), " "));
    }
    return text;
}

}  // namespace zermelo::games
