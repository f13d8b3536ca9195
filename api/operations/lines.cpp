#include <fmt/format.h>

#include "operations/results.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

solvers::BigCount read_index(std::string_view text) {
    // More digits than any game has games.
    constexpr std::size_t most_digits = 10000;
    if (!detail::is_digits(text) || text.size() > most_digits) {
        const char* fault = text.starts_with('-') ? "negative" : "not a whole number";
        throw Error(fmt::format("--index: {} is {}. Games are counted from 0.", detail::quote(text),
                                detail::is_digits(text) ? "too large" : fault));
    }
    // Leading zeros would mean octal.
    return solvers::BigCount(std::string(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1))));
}

void fill_game(Listed& listing, const Decimal& index, std::span<const Move> moves) {
    listing.index = index;
    listing.found.assign(moves.begin(), moves.end());
    listing.line = written_moves(listing.rules(), moves);
    listing.result = listing.rules().outcome(detail::play_moves(listing.rules(), listing.at, moves));
}

}  // namespace

Context check(SharedSetup setup, const Request<LinesOptions>& request) {
    const LinesOptions& options = request.options;
    allow_one_of({{"count", options.count}, {"index", options.index.has_value()}, {"rank", options.rank.has_value()}});
    if (options.index) read_index(options.index->digits);
    return {std::move(setup), request, {.counts = needs_search(solvers::policy_named(options.policy))}};
}

LineCursor::LineCursor(Context& context, const Position& start, const LinesOptions& options)
    : context_(context),
      listing_(context, start),
      policy_(solvers::policy_named(options.policy)),
      search_(needs_search(policy_) ? &context.fresh_search() : nullptr),
      budget_(context.fresh_budget()),
      traversal_(context.game(), start, budget_) {
    listing_.policy = name(policy_);
    listing_.up_to_symmetry = options.up_to_symmetry;
}

void LineCursor::use_lines(const std::function<void(solvers::Lines&)>& work) {
    const solvers::Heartbeat heartbeat(budget_, [this] { context_.report(budget_); });
    try {
        if (!lines_) {
            lines_.emplace(traversal_, solvers::Referee(traversal_, policy_, search_), listing_.up_to_symmetry,
                           context_.memory.search);
        }
        work(*lines_);
    } catch (const solvers::Stopped&) {
        listing_.stopped = stop_name(budget_.stopped());
    } catch (const detail::Cycle& cycle) {
        if (search_ != nullptr && !search_->tabulates()) throw;
        throw Error(fmt::format("the policy {} allows endless games, which cannot be listed or counted. {}",
                                listing_.policy, cycle.finding));
    }
}

const std::vector<Move>* LineCursor::next() {
    moves_ = nullptr;
    use_lines([this](solvers::Lines& lines) { moves_ = lines.next(); });
    if (moves_ != nullptr) ++listed_;
    return moves_;
}

const Listed& LineCursor::listing() {
    static_cast<ListedGame&>(listing_) = {};
    if (moves_ != nullptr) fill_game(listing_, listed_ - 1, *moves_);
    if (moves_ == nullptr && listing_.stopped.empty()) listing_.count = listed_;
    return listing_;
}

// Ultimate's own moves have no digits, and mean the same under any notation.
std::vector<Move> ranked_moves(const Context& context, const GameRecord& record, const LinesOptions& options) {
    const std::string rank = options.rank.value_or("");
    const bool has_digits = rank.find_first_of("0123456789") != std::string::npos;
    return detail::read_moves(context.game(), record.end, rank, has_digits ? context.input.notation : std::nullopt);
}

Listed run(Context& context, const GameRecord& record, const LinesOptions& options) {
    LineCursor cursor(context, record.end, options);
    Listed& listing = cursor.listing_;
    if (asks_for_list(options)) {
        // A list needs no counts, so the games that are kept may have their memory.
        for (std::size_t bytes = 0; bytes <= context.memory.search;) {
            if (cursor.next() == nullptr) return cursor.listing();
            const ListedGame& game = cursor.listing();
            if (options.visit) {
                options.visit(game);
            } else {
                listing.games.push_back(game);
                bytes += 2 * (2 * sizeof game + game.line.size() * sizeof(std::string));
            }
        }
        listing.stopped = stop_name(solvers::Stop::memory);
        return std::move(listing);
    }
    const std::vector<Move> ranked = ranked_moves(context, record, options);
    cursor.use_lines([&](solvers::Lines& lines) {
        if (options.count) listing.count = lines.count().str();
        if (options.rank) fill_game(listing, lines.index_of(ranked).str(), ranked);
        if (!options.index) return;
        const solvers::BigCount index = read_index(options.index->digits);
        fill_game(listing, index.str(), lines.at(index));
    });
    return std::move(listing);
}

}  // namespace zermelo::api
