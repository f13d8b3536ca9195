#include "graph/census.hpp"

#include <map>
#include <string>

#include "graph/key_map.hpp"

namespace zermelo::solvers {
namespace {

using Games = std::array<BigCount, 3>;

class CensusTaker {
public:
    CensusTaker(Traversal& traversal, std::size_t memory)
        : traversal_(traversal), games_(memory, traversal.game().key_words()) {}

    Census take() {
        Census census;
        add_games(traversal_.start(), traversal_.path(), census.games);
        // A class has as many positions as the group has cosets of its stabiliser.
        const BigCount order(traversal_.symmetry() != nullptr ? traversal_.symmetry()->order() : "1");
        for (const auto& [stabiliser, classes] : classes_by_stabiliser_) {
            census.classes += classes;
            census.positions += order / BigCount(stabiliser) * classes;
        }
        return census;
    }

private:
    void add_games(const Position& position, const SearchPath& path, Games& total) {
        const AnyKey key = traversal_.class_key(position);
        const Games* known = games_.find(key);
        const Games games = known != nullptr ? *known : visit(position, key, path);
        for (std::size_t i = 0; i < games.size(); ++i) total[i] += games[i];
    }

    Games visit(const Position& position, const AnyKey& key, const SearchPath& path) {
        const Game& game = traversal_.game();
        Games games;
        if (const std::optional<Outcome> outcome = game.outcome(position)) {
            games[static_cast<std::size_t>(*outcome)] = 1;
        } else {
            std::vector<Move> moves;
            traversal_.expand(position, moves);
            for (const Move move : moves) add_games(game.play(position, move), path.then(move), games);
        }
        ++classes_by_stabiliser_[traversal_.symmetry() != nullptr ? traversal_.symmetry()->stabiliser_order(position)
                                                                  : "1"];
        if (!games_.add(key, games)) traversal_.run_out_of_memory();
        return games;
    }

    Traversal& traversal_;
    KeyMap<Games> games_;
    std::map<std::string, std::uint64_t> classes_by_stabiliser_;
};

}  // namespace

Census take_census(Traversal& traversal, std::size_t memory) { return CensusTaker(traversal, memory).take(); }

}  // namespace zermelo::solvers
