#include "operations/results.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::api {

Report<Info> run(Context& context, const GameRecord& record, const InfoOptions& options) {
    const BoardFacts board = context.game().drawing().board_facts();
    const std::unique_ptr<detail::Symmetry> symmetry = context.game().knowledge().symmetry(record.end);
    Report<Info> info(context, record.end);
    const Declarations& declared = context.game().declarations();
    info.name = board.title;
    info.rules_text = declared.rules;
    info.has_draws = declared.has_draws;
    info.has_score = declared.most_score > 0;
    info.cells = board.cells;
    info.lines = board.lines.size();
    info.symmetries = symmetry ? symmetry->order() : "1";
    info.symmetries_known = symmetry != nullptr;
    info.gluing = {board.left_right, board.top_bottom};
    if (options.lines) info.line_list = board.lines;
    return info;
}

List list_of(const detail::Registry& registry) {
    const auto entry_of = [](const auto& item, const std::vector<std::string>& games = {}) {
        return ListEntry{{std::string(item.name), std::string(item.summary)}, "", games};
    };
    List list;
    for (const detail::GameKind& game : registry.games()) {
        list.games.push_back({static_cast<const About&>(game), game.plugin});
        // Games that share their rules share one list of techniques, which is given once.
        std::vector<std::string> sharers;
        for (const detail::GameKind& other : registry.games()) {
            if (other.techniques == game.techniques) sharers.push_back(other.name);
        }
        if (sharers.front() != game.name) continue;
        for (const Technique& technique : game.techniques) list.techniques.push_back(entry_of(technique, sharers));
    }
    for (const detail::TopologyKind& topology : registry.topologies())
        list.topologies.push_back({static_cast<const About&>(topology), topology.plugin});
    for (const auto& solver : solvers::solver_kinds) list.solvers.push_back(entry_of(solver));
    for (const auto& technique : solvers::solver_techniques) list.techniques.push_back(entry_of(technique));
    return list;
}

}  // namespace zermelo::api
