#pragma once

#include <span>
#include <string>
#include <vector>

#include "zermelo/plugin_abi.h"
#include "zermelo/rules.hpp"
#include "zermelo/spec.hpp"

// What crosses the plugin boundary in both directions, from C++ to C and back. A view points into what it was made of.
namespace zermelo::detail {

static_assert(ZERMELO_O == index(Player::o) && ZERMELO_O_WINS == static_cast<int>(Outcome::o_wins));
static_assert(ZERMELO_TWISTED == static_cast<int>(Gluing::twisted));
static_assert(ZERMELO_BOARD == static_cast<int>(Parameter::Type::board));
static_assert(ZERMELO_SEARCH_KEY == static_cast<int>(search_key_hook) && ZERMELO_IMAGE == static_cast<int>(image_hook));
static_assert(ZERMELO_MOST_STATE_BYTES == Position::capacity && ZERMELO_MOST_KEY_WORDS < std::tuple_size_v<AnyKey>);

inline std::vector<const char*> view_of(const std::vector<std::string>& texts) {
    std::vector<const char*> view;
    for (const std::string& text : texts) view.push_back(text.c_str());
    return view;
}

class BoardView {
public:
    explicit BoardView(const Board& board) : names_(view_of(board.cell_names)) {
        for (const Line& line : board.lines) lines_.push_back({line.data(), line.size()});
        for (const Line& column : board.columns) columns_.push_back({column.data(), column.size()});
        for (const Place place : board.layout.places) places_.push_back({place.x, place.y, place.layer});
        view_ = {board.cells,
                 lines_.data(),
                 lines_.size(),
                 names_.empty() ? nullptr : names_.data(),
                 places_.data(),
                 places_.size(),
                 static_cast<std::int32_t>(board.layout.left_right),
                 static_cast<std::int32_t>(board.layout.top_bottom),
                 columns_.data(),
                 columns_.size()};
    }
    BoardView(const BoardView&) = delete;
    BoardView& operator=(const BoardView&) = delete;

    const zermelo_board* get() const { return &view_; }

private:
    std::vector<const char*> names_;
    std::vector<zermelo_cells> lines_;
    std::vector<zermelo_cells> columns_;
    std::vector<zermelo_place> places_;
    zermelo_board view_{};
};

inline Board board_of(const zermelo_board& view) {
    Board board;
    board.cells = view.cells;
    for (const zermelo_cells& line : std::span(view.lines, view.line_count)) {
        board.lines.emplace_back(line.cells, line.cells + line.count);
    }
    for (const zermelo_cells& column : std::span(view.columns, view.column_count)) {
        board.columns.emplace_back(column.cells, column.cells + column.count);
    }
    for (Cell cell = 0; cell < view.cells; ++cell) {
        board.cell_names.push_back(view.cell_names != nullptr ? view.cell_names[cell] : std::to_string(cell));
    }
    for (const zermelo_place& place : std::span(view.places, view.place_count)) {
        board.layout.places.push_back({place.x, place.y, place.layer});
    }
    board.layout.left_right = static_cast<Gluing>(view.left_right);
    board.layout.top_bottom = static_cast<Gluing>(view.top_bottom);
    return board;
}

class SpecView {
public:
    explicit SpecView(const Spec& spec) {
        for (const auto& [key, value] : spec.values()) {
            keys_.push_back(key.c_str());
            values_.push_back(value.c_str());
        }
        if (spec.has_board()) board_.emplace(spec.board());
        view_ = {spec.text().c_str(), keys_.data(), values_.data(), keys_.size(), board_ ? board_->get() : nullptr};
    }
    SpecView(const SpecView&) = delete;
    SpecView& operator=(const SpecView&) = delete;

    const zermelo_spec* get() const { return &view_; }

private:
    std::vector<const char*> keys_;
    std::vector<const char*> values_;
    std::optional<BoardView> board_;
    zermelo_spec view_{};
};

inline Spec spec_of(const zermelo_spec& view) {
    Spec::Values values;
    for (std::size_t i = 0; i < view.count; ++i) values[view.keys[i]] = view.values[i];
    if (view.board == nullptr) return {view.text, std::move(values)};
    return {view.text, std::move(values), board_of(*view.board)};
}

inline zermelo_question view_of(Question question) {
    return {index(question.attacker), question.plies, question.switches, question.margin, question.is_scored ? 1 : 0};
}

inline Question question_of(const zermelo_question& view) {
    return {static_cast<Player>(view.attacker), view.plies, view.switches, static_cast<std::int16_t>(view.margin),
            view.is_scored != 0};
}

}  // namespace zermelo::detail
