#include <nlohmann/json.hpp>

#include "cli/plugins.hpp"
#include "cli/positions.hpp"
#include "python/bindings.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::python {
namespace {

// A position with its game.
class Board {
public:
    explicit Board(cli::Arguments::Values options) {
        const cli::Arguments arguments(std::move(options));
        game_ = cli::read_registry(arguments).make_game(arguments.get("game").value_or(""));
        position_ = cli::read_record(arguments, *game_).end(*game_);
    }

    Board play(const std::string& move, const std::optional<std::string>& notation) const {
        const std::string text = notation ? game_->notation().respell(position_, move, *notation) : move;
        Board next = *this;
        next.position_ = game_->play(position_, game_->notation().read_move(position_, detail::trim(text)));
        return next;
    }

    std::string facts() const {
        std::vector<Move> legal;
        game_->moves(position_, legal);
        const std::optional<Outcome> outcome = game_->outcome(position_);
        cli::Json json = cli::identify(*game_, position_);
        json["legal_moves"] = cli::json_of(*game_, legal);
        json["result"] = outcome ? cli::Json(name(*outcome)) : cli::Json();
        json["winning_line"] = outcome ? game_->drawing().winning_line(position_) : std::vector<std::string>();
        return cli::line_of(json);
    }

    std::string scene() const { return cli::line_of(cli::json_of(*game_, game_->drawing().scene(position_))); }
    py::str draw() const { return text_of(game_->drawing().draw(position_)); }

private:
    std::shared_ptr<const Game> game_;
    Position position_;
};

}  // namespace

void bind_board(py::module_& core) {
    py::class_<Board>(core, "Board")
        .def(py::init<cli::Arguments::Values>(), py::arg("options"))
        .def("play", &Board::play, py::arg("move"), py::arg("notation"))
        .def("facts", &Board::facts)
        .def("scene", &Board::scene)
        .def("draw", &Board::draw);
}

}  // namespace zermelo::python
