#include "support/catalogue.hpp"

#include <algorithm>
#include <fstream>

#include "catalog/catalog.hpp"
#include "line/line_game.hpp"
#include "support/random_board.hpp"
#include "support/test_games.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::test {

const detail::Registry& test_registry() {
    static const detail::Registry registry = [] {
        std::vector<std::string> plugins;
        for (const std::string example :
             {"nim", "domineering", "dots-and-boxes", "wild", "hexagonal", "quixo", "hex", "breakthrough", "othello"}) {
            plugins.push_back(ZERMELO_EXAMPLES "/" + example + ".so");
        }
        detail::Registry all = catalog::make_registry(plugins);
        all.add(games::line_game_kind(random_board_kind()));
        return all;
    }();
    return registry;
}

std::unique_ptr<Game> make_game(const std::string& spec) {
    if (spec == "boxes") return make_boxes();
    if (spec == "heaps") return make_nim({1, 2, 3, 4});
    return test_registry().make_game(spec);
}

std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options) {
    std::unique_ptr<solvers::Search> search = make_test_game_search(game, options);
    return search ? std::move(search) : catalog::make_search(game, options);
}

solvers::Result solve(solvers::Search& search, const Position& position, solvers::Goal goal) {
    solvers::Budget budget;
    return solvers::solve(search, position, goal, budget);
}

std::string result_of(const solvers::Result& result) {
    return result.proved.outcome() ? std::string(name(*result.proved.outcome())) : "unknown";
}

std::string value_of(const std::string& spec, const solvers::SearchOptions& options, solvers::Goal goal,
                     const std::string& position) {
    const std::unique_ptr<Game> game = make_game(spec);
    const Position root = position.empty() ? game->start(std::nullopt) : game->read_position(position, std::nullopt);
    const solvers::Result result = solve(*make_search(*game, options), root, goal);
    return result_of(result) + " " + (result.proved.plies() ? std::to_string(*result.proved.plies()) : "-");
}

Position after(const Game& game, std::string_view moves) {
    const Position start = game.start(std::nullopt);
    return detail::play_moves(game, start, detail::read_moves(game, start, moves));
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::vector<std::vector<std::string>> read_rows(const std::string& file) {
    std::ifstream input(TEST_DATA "/" + file);
    std::vector<std::vector<std::string>> rows;
    for (std::string line; std::getline(input, line);) {
        const std::vector<std::string_view> fields = detail::split(line, "\t");
        if (!line.starts_with('#')) rows.emplace_back(fields.begin(), fields.end());
    }
    if (rows.empty()) throw Error("cannot read " + file);
    return rows;
}

std::string test_name(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return text;
}

}  // namespace zermelo::test
