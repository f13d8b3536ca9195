#include "operations/verify_table.hpp"

#include "checker.hpp"
#include "graph/traversal.hpp"
#include "operations/open_proof.hpp"
#include "operations/open_table.hpp"
#include "operations/results.hpp"

namespace zermelo::api {
namespace {

// One thread's share of a table's blocks. It also adds their entries up.
class BlockSource final : public checker::TableSource {
public:
    BlockSource(const OpenTable& open, std::size_t memory, const solvers::EntryPositions& positions,
                std::atomic<std::size_t>& next_block, solvers::Budget& budget)
        : game_(open.game()),
          reader_(game_, open.table, memory),
          positions_(positions),
          next_block_(next_block),
          meter_(budget) {}

    checker::TableEntry entry_of(const Position& position) { return entry_at(reader_.find_child(position)); }
    const detail::Symmetry* symmetry() { return reader_.classes().symmetry(); }
    const tablebase::Tally& tally() const { return tally_; }

    bool next(checker::TableEntry& entry, std::vector<checker::TableEntry>& children) override {
        if (entries_.empty()) {
            const std::size_t block = next_block_++;
            if (block >= reader_.table()->file.extents.size()) return false;
            entries_ = reader_.entries_of(block);
            std::ranges::reverse(entries_);
        }
        if (!meter_.spend()) return false;
        entry = entry_at(entries_.back());
        if (reader_.find_child(entry.position).number != entries_.back().number)
            throw proof::Rejection("it has two entries for one class of positions.");
        entries_.pop_back();
        tally_.add(entry.value, reader_.classes().count_members(entry.position));
        game_.moves(entry.position, moves_);
        children.clear();
        for (const Move move : moves_) children.push_back(entry_of(game_.play(entry.position, move)));
        return true;
    }

private:
    checker::TableEntry entry_at(solvers::TableReader::Entry entry) {
        const Position position = positions_(reader_, entry);
        return {position, tablebase::value_of(entry.code, game_.to_move(position))};
    }

    const Game& game_;
    solvers::TableReader reader_;
    const solvers::EntryPositions& positions_;
    std::atomic<std::size_t>& next_block_;
    solvers::Meter meter_;
    std::vector<solvers::TableReader::Entry> entries_;  // those left of the block in hand, the next one last
    std::vector<Move> moves_;
    tablebase::Tally tally_;
};

void check_entries(const OpenTable& open, std::size_t memory_cap, solvers::Budget& budget) {
    constexpr std::size_t least_thread_bytes = std::size_t{4} << 20;
    const std::size_t memory = memory_beside_positions(open, memory_cap);
    const solvers::EntryPositions positions = positions_of(open, memory, budget);
    const std::size_t threads = std::clamp<std::size_t>(
        std::min(memory / least_thread_bytes, open.table->file.extents.size()), 1, solvers::available_cores());
    std::atomic<std::size_t> next_block = 0;
    std::mutex mutex;
    tablebase::Tally tally;
    solvers::make_thread_pool(static_cast<int>(threads))->share(static_cast<int>(threads) - 1, [&] {
        BlockSource source(open, memory / 2 / threads, positions, next_block, budget);
        const detail::Symmetry* symmetry = source.symmetry();
        checker::check_table(
            source,
            {open.table->file.header.subject, open.setup->recipe, open.game(), source.entry_of(open.table->start),
             symmetry != nullptr ? symmetry->cell_maps() : std::vector<proof::CellMap>(), symmetry});
        const std::scoped_lock lock(mutex);
        tally.add(source.tally());
    });
    if (budget.stopped() != solvers::Stop::none) throw solvers::Stopped();
    if (tally != open.table->file.tally) throw proof::Rejection("its counts are not those of its entries.");
}

// Returns it in words.
std::string add_best_move(Verified& verified, const OpenTable& open, const Position& position) {
    const Game& game = open.game();
    solvers::TableReader reader(game, open.table, 0);
    const auto& rated = reader.rate_moves(position);
    if (rated.empty()) return "none, as the game is over";
    const Player mover = game.to_move(position);
    const Move reply = std::ranges::max(rated, {}, [&](const auto& move) { return move.value.score_for(mover); }).move;
    return verified.give_reply(game, mover, reply);
}

}  // namespace

void check_table(const catalog::Catalog& catalog, const VerifyOptions& options, Verified& verified) {
    const OpenTable open = open_table(catalog, verified.file, options.memory);
    const Game& game = open.game();
    const detail::Recipe& recipe = open.setup->recipe;
    const proof::Header& subject = open.table->file.header.subject;
    static_cast<Subject&>(verified) = {game.spec(), subject.position, subject.mover, ""};
    if (options.game)
        require_game(catalog.registry().read_recipe(*options.game, options.memory), recipe, *options.game);
    const std::vector<Move> moves =
        detail::read_moves(game, open.table->start, options.moves.value_or(""), options.notation);
    solvers::Budget budget({.stop = options.stop});
    const solvers::Heartbeat heartbeat(budget, [&] {
        if (options.progress) options.progress({.seconds = budget.seconds(), .nodes = budget.nodes()});
    });
    try {
        check_entries(open, options.memory, budget);
    } catch (const solvers::Stopped&) {
        throw Error("the check was stopped before its end.");
    }

    const Tabulation summary = stored_summary_of(open);
    verified.valid = true;
    static_cast<Value&>(verified) = summary;
    verified.positions = summary.positions;
    verified.nodes = open.table->file.tally.entries;
    verified.bytes = open.table->file.records->size();
    verified.seconds = detail::to_microseconds(budget.seconds());
    verified.describe(recipe, game, open.table->start);
    verified.trusts_symmetries = verified.trusts_rules && summary.symmetries_known;
    if (options.moves)
        verified.reply_in_words = add_best_move(verified, open, detail::play_moves(game, open.table->start, moves));
}

}  // namespace zermelo::api
