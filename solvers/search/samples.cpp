#include "search/samples.hpp"

#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

std::vector<std::pair<Position, Question>> SampleRace::line_from(Position position, Question question) {
    attacker_chooses_ = !attacker_chooses_;
    std::vector<std::pair<Position, Question>> line;
    detail::Expansion<AnyKey> expansion;
    for (auto& children = expansion.children; line.size() < detail::max_plies; question = question.next()) {
        line.emplace_back(position, question);
        game_->knowledge().expand(position, question, expansion);
        std::erase_if(children, [](const auto& child) { return child.numbers.solved(); });
        if (children.empty()) break;
        // Of moves that look alike, any.
        std::rotate(children.begin(), children.begin() + static_cast<int>(random_() % children.size()), children.end());
        const bool attacking = game_->to_move(position) == question.attacker;
        const auto effort = [&](const auto& child) { return child.numbers.seen_by(attacking).proof; };
        position = game_->play(
            position,
            (attacking == attacker_chooses_ ? std::ranges::min_element(children, {}, effort) : children.begin())->move);
    }
    std::ranges::reverse(line);
    return line;
}

void SampleRace::run(const Position& position, Question question, std::uint64_t nodes, Budget& budget) try {
    const auto line = line_from(position, question);
    std::array<std::vector<std::uint64_t>, 2> spent;  // by solver, and by how many positions it has solved
    for (const int i : {0, 1}) {
        options_.solver = i == 0 ? Solver::alphabeta : Solver::pns;
        if (!searches_[i]) searches_[i] = make_erased_search(*game_, options_);
        searches_[i]->clear();
        spent[i] = {0};
        budget.lend({.nodes = nodes}, [&](Budget& turn) {
            for (const auto& [place, asked] : line) {
                if (searches_[i]->ask(place, asked, turn).verdict == Verdict::open) break;
                spent[i].push_back(turn.nodes());
            }
        });
    }
    // One that has fallen behind is taken to need twice what it was given.
    const std::size_t furthest = std::max(spent[0].size(), spent[1].size()) - 1;
    for (const int i : {0, 1}) needed_[i] += furthest < spent[i].size() ? spent[i][furthest] : 2 * nodes;
} catch (const detail::EndlessPlay&) {
    // The question itself may never lead there.
}

}  // namespace zermelo::solvers
