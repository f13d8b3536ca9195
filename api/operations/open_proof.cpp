#include "operations/open_proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "line/rule_file.hpp"
#include "operations/memory.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/proof_aids.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {

Position position_of(const proof::Header& header, const Game& game) {
    try {
        const Position position = game.read_position(header.position, header.mover);
        if (game.write_position(position) == header.position && game.to_move(position) == header.mover) return position;
    } catch (const Error& error) {
        throw proof::Rejection(fmt::format("its position is none of its game: {}", error.what()));
    }
    throw proof::Rejection("its position is not written as its game writes it.");
}

detail::Recipe recipe_of(const proof::Header& header, detail::Registry registry, std::size_t memory_cap) {
    registry.read_rule_files_by(
        [&](const std::string& path, std::size_t cap) { return games::parse_rule_file(path, header.rule_file, cap); });
    detail::Recipe recipe = registry.read_recipe(header.game, memory_cap);
    if (recipe.spec.text() != header.game || recipe.rule_file != header.rule_file)
        throw proof::Rejection("it does not name its game in full, or holds a rule file that its game does not use.");
    return recipe;
}

bool is_same_game(const detail::Recipe& one, const detail::Recipe& other) {
    const auto identity = [](const detail::Recipe& recipe) {
        Spec::Values values = recipe.spec.values();
        const bool is_a_file = !recipe.rule_file.empty() && recipe.kind.board;
        if (!recipe.rule_file.empty()) values.erase("board");
        return std::tuple(is_a_file ? "" : recipe.kind.name, values, recipe.rule_file);
    };
    return identity(one) == identity(other);
}

void require_game(const detail::Recipe& named, const detail::Recipe& stored, const std::string& spec) {
    if (!is_same_game(named, stored))
        throw proof::Rejection(fmt::format("it is about another game than {}.", detail::quote(spec)));
}

OpenProof::OpenProof(std::string_view file, detail::Registry registry, std::size_t memory_cap)
    : reader_(file),
      header_(reader_.read_header()),
      recipe_(recipe_of(header_, std::move(registry), memory_cap)),
      game_(recipe_.make()),
      memory_(memory_for_checker(
          memory_cap, file.size() + recipe_.memory + detail::memory_for_position(header_.position, memory_cap))),
      position_(position_of(header_, *game_)) {}

checker::Conclusion OpenProof::check(std::optional<std::span<const Move>> moves) {
    if (!moves) return checker::check(reader_, {header_, recipe_, *game_, memory_});
    const std::unique_ptr<detail::ProofAids> aids = game_->knowledge().proof_aids();
    std::vector<proof::Code> codes;
    for (const Move move : *moves) codes.push_back(aids->code_of(move));
    return checker::check(reader_, {header_, recipe_, *game_, memory_, codes});
}

Move OpenProof::move_of(proof::Code code, const Position& position) const {
    const std::unique_ptr<detail::ProofAids> aids = game_->knowledge().proof_aids();
    std::vector<Move> moves;
    game_->moves(position, moves);
    return moves.at(std::ranges::find(moves, code, [&](Move move) { return aids->code_of(move); }) - moves.begin());
}

}  // namespace zermelo::api
