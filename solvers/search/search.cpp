#include "search/search.hpp"

#include <algorithm>
#include <cassert>

#include "guidance/move_guide.hpp"
#include "guidance/weights_file.hpp"
#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

bool SearchOptions::uses(const Technique& technique) const {
    const auto bit = std::ranges::find(solver_techniques, technique.name, &Technique::name) - solver_techniques.begin();
    assert(bit < std::ssize(solver_techniques));
    return (solver_switches >> bit & 1U) != 0;
}

Switches switches_without(std::span<const Technique> techniques, std::span<const std::string> without) {
    Switches switches = 0;
    for (std::size_t i = 0; i < techniques.size(); ++i) {
        if (std::ranges::find(without, techniques[i].name) == without.end()) switches |= Switches{1} << i;
    }
    return switches;
}

SearchOptions fitted_to_memory(const Game& game, std::size_t child_bytes, SearchOptions options) {
    // The longest path of a game that fills a board: every move is open at first, and one fewer at each ply.
    std::vector<Move> moves;
    game.moves(game.start(std::nullopt), moves);
    constexpr std::size_t stack_bytes = std::size_t{128} << 10;
    const std::size_t per_thread = stack_bytes + (options.network ? Batch::cache_bytes : 0) +
                                   (options.guides ? options.guides->bytes : 0) +
                                   moves.size() * moves.size() / 2 * child_bytes;

    const std::size_t half = options.memory / 2;
    if (!options.pool) {
        options.threads = static_cast<int>(std::clamp<std::size_t>(half / per_thread, 1, options.threads));
        if (options.threads > 1) options.pool = make_thread_pool(options.threads);
    }
    options.memory -= std::min(half, options.threads * per_thread);
    if ((options.guides || options.network) && options.solver == Solver::dfpn) {
        // More would hardly be found again, or would be slower to fetch than a network's forecasts are to make. A
        // vector may have twice the room that it needs.
        const std::size_t most_expansions = options.guides ? 1 << 14 : 1 << 11;
        const std::size_t bytes = options.threads * (2 * moves.size() * child_bytes + 256);
        options.cached_expansions = std::min(options.memory / 8 / bytes, most_expansions);
        options.memory -= options.cached_expansions * bytes;
    }
    return options;
}

SearchOptions with_guidance(const Game& game, SearchOptions options) {
    if (options.guides && !Question{.switches = options.game_switches}.uses(options.guides->technique))
        options.guides = nullptr;
    if ((detail::hooks_of(game.knowledge().techniques(), options.game_switches) & features_hook) == 0) {
        options.network = nullptr;
    } else if (!options.network && !game.declarations().weights.empty()) {
        try {
            options.network = std::make_shared<Network>(read_weights(game.declarations().weights, game));
        } catch (const Error& error) {
            throw Error("cannot read the weights that " + game.spec() + " declares: " + error.what());
        }
    }
    return options;
}

Answer Search::ask(const Position& position, Question question, Budget& budget) {
    if (const std::optional<Outcome> outcome = game_->outcome(position))
        return {game_->verdict_at_end(position, *outcome, question), std::nullopt, {}};
    const int plies = question.plies;
    if (plies <= 0) return {Verdict::no, std::nullopt, {}};
    if (plies > detail::max_plies && plies != Question::unlimited) detail::refuse_endless_play(*game_, position, {});

    if (table_ != nullptr) table_->turn_to(question);
    root_ = unreported;
    moves_ = 0;
    moves_settled_ = 0;
    Answer answer{Verdict::open, std::nullopt, search_root(position, question_at(position, question), budget)};

    const bool attacking = game_->to_move(position) == question.attacker;
    const auto is = [](Verdict verdict) {
        return [=](const RootMove& root) { return root.numbers.verdict() == verdict; };
    };
    if (const auto good = std::ranges::find_if(answer.moves, is(verdict_of(attacking))); good != answer.moves.end()) {
        answer.verdict = verdict_of(attacking);
        answer.move = good->move;
    } else if (answer.moves.empty() ? budget.stopped() == Stop::none
                                    : std::ranges::none_of(answer.moves, is(Verdict::open))) {
        // No moves at all mean that the hooks left none worth trying, unless the search stopped before it had looked.
        answer.verdict = verdict_of(!attacking);
    }
    assert(answer.verdict != Verdict::open || budget.stopped() != Stop::none);
    return answer;
}

Answer Search::probe(const Position& position, Question question) const {
    if (table_ == nullptr || !table_->serves(question)) return {};
    question = question_at(position, question);
    const AnyKey key = game_->knowledge().search_key(position, question);
    const detail::Table::Address address{key.data(), table_->hash(key.data())};
    ProofNumbers numbers;
    table_->find(address, question, numbers);
    return {numbers.verdict(), table_->hint(address, question.attacker), {}};
}

std::optional<detail::TableEntry> Search::export_entry(const AnyKey& key, Question kind, int /*depth*/) const {
    if (table_ == nullptr || !table_->serves(kind)) return std::nullopt;
    return table_->export_entry({key.data(), table_->hash(key.data())}, kind.attacker);
}

bool Search::import_entry(const Position& position, Question kind, const detail::TableEntry& entry) {
    if (table_ == nullptr) return true;
    table_->turn_to(kind);
    kind.switches = switches();
    const AnyKey key = game_->knowledge().search_key(position, kind);
    return table_->import_entry({key.data(), table_->hash(key.data())}, kind.attacker, entry);
}

Question Search::question_at(const Position& position, Question question) const {
    question.switches = switches();
    question.plies = game_->knowledge().framing(position, question).plies;
    return question;
}

std::size_t Search::memory_in_use() const { return table_ != nullptr ? table_->bytes() : 0; }

SearchStatus Search::status() const {
    const ProofNumbers root = root_.load(std::memory_order_relaxed);
    return {memory_in_use(), root == unreported ? std::nullopt : std::optional(root), moves_settled_, moves_, stage_};
}

}  // namespace zermelo::solvers
