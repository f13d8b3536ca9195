#include "retrograde/dictionary.hpp"

#include <xxhash.h>

namespace zermelo::solvers {
namespace {

constexpr int shard_bits = 8;

std::size_t record_words_of(const Game& game) { return game.key_words() + (game.state_bytes() + 7) / 8; }

}  // namespace

class Dictionary::OwnRanking final : public detail::Ranking {
public:
    explicit OwnRanking(Dictionary& dictionary)
        : dictionary_(dictionary), classes_(dictionary.game_, dictionary.origin_, false) {}

    std::vector<std::uint64_t> layer_sizes() const override { return {dictionary_.capacity_}; }

    std::optional<LayeredRank> rank(const Position& position) override {
        return LayeredRank{0, dictionary_.rank_of(classes_.least_member(position))};
    }

    Position unrank(LayeredRank rank) override { return dictionary_.position_at(rank.rank); }

    detail::RankedNode expand(LayeredRank rank, detail::Needed needed) override {
        const Game& game = classes_.game();
        const Position position = unrank(rank);
        const Player mover = game.to_move(position);
        game.moves(position, moves_);
        if (needed == detail::Needed::best) {
            const auto wins = [&](Move move) { return game.outcome(game.play(position, move)) == win_for(mover); };
            if (const auto best = std::ranges::find_if(moves_, wins); best != moves_.end()) moves_ = {*best};
        }
        children_.clear();
        for (const Move move : moves_) {
            const Position next = classes_.least_member(game.play(position, move));
            children_.emplace_back(dictionary_.rank_of(next), false, game.to_move(next) == mover);
        }
        return {mover, moves_.empty() ? game.outcome(position) : std::nullopt, classes_.count_members(position),
                children_};
    }

private:
    Dictionary& dictionary_;
    Classes classes_;
    std::vector<Move> moves_;
    std::vector<detail::RankedChild> children_;
};

Dictionary::Dictionary(const Game& game, const Position& origin, std::size_t memory)
    : game_(game),
      origin_(origin),
      key_words_(game.key_words()),
      record_words_(record_words_of(game)),
      capacity_(std::min(memory / bytes_per_class(game), std::size_t{1} << 31)),
      memory_(capacity_ * record_words_ * sizeof(std::uint64_t)),
      records_(reinterpret_cast<std::uint64_t*>(memory_.data())) {
    while (shards_.size() < 1U << shard_bits) shards_.emplace_back(ByKey{this});
}

// A shard has buckets of 12 bytes, of which two in five may be full.
std::size_t Dictionary::bytes_per_class(const Game& game) { return record_words_of(game) * sizeof(std::uint64_t) + 30; }

std::unique_ptr<detail::Ranking> Dictionary::make_ranking() { return std::make_unique<OwnRanking>(*this); }

std::size_t Dictionary::hash_of(const std::uint64_t* key) const { return XXH3_64bits(key, key_words_ * sizeof *key); }

std::uint32_t Dictionary::rank_of(const Position& least) {
    constexpr std::size_t batch = 256;
    const AnyKey key = game_.key(least);
    const std::size_t hash = hash_of(key.data());
    Shard& shard = shards_[hash >> (64 - shard_bits)];
    const std::scoped_lock lock(shard.mutex);
    if (const auto found = shard.ranks.find(Sought{key.data()}, hash); found != shard.ranks.end()) return *found;
    const std::size_t rank = size_++;
    if (rank >= capacity_) reservation_->refuse();
    if (rank % batch == 0) reservation_->add(batch * bytes_per_class(game_));
    std::uint64_t* const record = records_ + rank * record_words_;
    std::memcpy(std::copy_n(key.begin(), key_words_, record), &least, game_.state_bytes());
    return *shard.ranks.insert(static_cast<std::uint32_t>(rank)).first;
}

Position Dictionary::position_at(std::uint64_t rank) const {
    Position position;
    std::memcpy(static_cast<void*>(&position), key_at(rank).data() + key_words_, game_.state_bytes());
    return position;
}

}  // namespace zermelo::solvers
