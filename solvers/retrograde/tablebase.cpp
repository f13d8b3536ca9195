#include "retrograde/tablebase.hpp"

#include <fmt/format.h>

#include "graph/traversal.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {
namespace {

// How many of some sorted keys, which lie back to back, are at most `key`.
std::size_t keys_up_to(std::span<const std::uint64_t> keys, std::span<const std::uint64_t> key) {
    std::size_t low = 0;
    for (std::size_t count = keys.size() / key.size(); count > 0; count /= 2) {
        const std::uint64_t* middle = &keys[(low + count / 2) * key.size()];
        const bool is_greater = key.size() == 1
                                    ? key[0] < *middle
                                    : std::lexicographical_compare(key.begin(), key.end(), middle, middle + key.size());
        low += is_greater ? 0 : count - count / 2;
    }
    return low;
}

std::size_t bytes_of_block(const tablebase::Block& block) {
    return block.keys.capacity() * sizeof block.keys[0] + block.codes.capacity() * sizeof block.codes[0];
}

}  // namespace

TableReader::TableReader(const Game& game, std::shared_ptr<const Tablebase> table, std::size_t memory)
    : table_(std::move(table)),
      classes_(game, table_->origin, table_->file.header.is_ranked),
      memory_(memory),
      blocks_(table_->file.extents.size()) {
    for (std::uint64_t entries = 0; const tablebase::Extent& extent : table_->file.extents) {
        first_keys_.insert(first_keys_.end(), extent.first_key.begin(), extent.first_key.end());
        first_numbers_.push_back(std::exchange(entries, entries + extent.entries));
    }
}

const tablebase::Block& TableReader::block(std::size_t number) {
    if (blocks_[number]) return *blocks_[number];
    auto read = std::make_unique<tablebase::Block>();
    for (; kept_bytes_ > memory_; kept_.pop_front()) {
        read = std::move(blocks_[kept_.front()]);
        kept_bytes_ -= bytes_of_block(*read);
    }
    const tablebase::TableFile& file = table_->file;
    decoder_.decode(file.records->read(file.extents[number].offset), file.extents[number], *read);
    kept_bytes_ += bytes_of_block(*read);
    kept_.push_back(number);
    return *(blocks_[number] = std::move(read));
}

std::optional<TableReader::Entry> TableReader::find(const Position& position) {
    const std::optional<AnyKey> whole = classes_.key_of(position);
    if (!whole) return std::nullopt;
    const std::span key = std::span(*whole).first(table_->file.header.key_words);
    const std::size_t blocks = keys_up_to(first_keys_, key);
    if (blocks == 0) return std::nullopt;
    const tablebase::Block& found = block(blocks - 1);
    const std::size_t place = keys_up_to(found.keys, key) - 1;
    if (!std::equal(key.begin(), key.end(), &found.keys[place * key.size()])) return std::nullopt;
    return Entry{first_numbers_[blocks - 1] + place, key[0], found.codes[place]};
}

std::optional<tablebase::Value> TableReader::value(const Position& position) {
    const std::optional<Entry> entry = find(position);
    if (!entry) return std::nullopt;
    return tablebase::value_of(entry->code, classes_.game().to_move(position));
}

TableReader::Entry TableReader::find_child(const Position& child) {
    if (const std::optional<Entry> entry = find(child)) return *entry;
    throw tablebase::Rejection(fmt::format("the table lacks the position {}, which follows from one that it holds.",
                                           detail::quote(classes_.game().write_position(child))));
}

void TableReader::refuse(const Position& position) const {
    const proof::Header& subject = table_->file.header.subject;
    throw Error(
        fmt::format("the table does not hold {} with {} to move. It has only what follows from {} with {} to move.",
                    detail::quote(classes_.game().write_position(position)), name(classes_.game().to_move(position)),
                    detail::quote(subject.position), name(subject.mover)));
}

std::vector<TableReader::RatedMove>& TableReader::rate_moves(const Position& position) {
    const Game& game = classes_.game();
    game.moves(position, moves_);
    rated_.clear();
    for (const Move move : moves_) {
        const Position child = game.play(position, move);
        rated_.push_back({move, tablebase::value_of(find_child(child).code, game.to_move(child)).before()});
    }
    return rated_;
}

std::vector<TableReader::Entry> TableReader::entries_of(std::size_t number) {
    const tablebase::Block& found = block(number);
    const std::size_t words = table_->file.header.key_words;
    // Otherwise a look-up would miss its last entries.
    if (keys_up_to(first_keys_, std::span(found.keys).last(words)) != number + 1)
        throw tablebase::Rejection("the table's blocks overlap.");
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < found.codes.size(); ++i)
        entries.push_back({first_numbers_[number] + i, found.keys[i * words], found.codes[i]});
    return entries;
}

std::size_t EntryPositions::bytes_for(const Game& game, const Tablebase& table) {
    return table.file.header.is_ranked ? 0
                                       : table.file.tally.entries * (game.state_bytes() + sizeof(std::uint64_t) + 1);
}

EntryPositions::EntryPositions(TableReader& reader, Budget& budget)
    : state_bytes_(reader.classes().game().state_bytes()) {
    if (reader.classes().ranking() != nullptr) {
        layer_sizes_ = reader.classes().ranking()->layer_sizes();
        return;
    }
    const Game& game = reader.classes().game();
    const std::uint64_t entries = reader.table()->file.tally.entries;
    states_.resize(entries * state_bytes_);
    std::vector<bool> is_reached(entries);
    std::deque<std::uint64_t> queue;
    const auto reach = [&](const Position& position) {
        const std::uint64_t number = reader.find_child(position).number;
        if (is_reached[number]) return;
        is_reached[number] = true;
        std::memcpy(&states_[number * state_bytes_], &position, state_bytes_);
        queue.push_back(number);
    };
    Meter meter(budget);
    std::vector<Move> moves;
    for (reach(reader.table()->start); !queue.empty(); queue.pop_front()) {
        if (!meter.spend()) throw Stopped();
        const Position position = (*this)(reader, {.number = queue.front()});
        game.moves(position, moves);
        for (const Move move : moves) reach(game.play(position, move));
    }
    if (std::find(is_reached.begin(), is_reached.end(), false) != is_reached.end())
        throw tablebase::Rejection("the table has an entry for no position that follows from its start.");
}

Position EntryPositions::operator()(TableReader& reader, TableReader::Entry entry) const {
    if (!layer_sizes_.empty()) {
        const LayeredRank rank = Classes::rank_in(entry.first_word);
        if (rank.layer >= std::ssize(layer_sizes_) || rank.rank >= layer_sizes_[rank.layer])
            throw tablebase::Rejection("the table has a key that is no rank of its game.");
        return reader.classes().ranking()->unrank(rank);
    }
    Position position;
    std::memcpy(static_cast<void*>(&position), &states_[entry.number * state_bytes_], state_bytes_);
    return position;
}

}  // namespace zermelo::solvers
