#include "proof/part_writer.hpp"

#include <cmath>

namespace zermelo::solvers {

PartWriter::PartWriter(proof::Writer::Sink sink, proof::Header header, std::size_t number, PartSizes sizes,
                       std::size_t memory, std::size_t key_words)
    : sink_(std::move(sink)),
      header_(std::move(header)),
      number_(number),
      sizes_(sizes),
      memory_(memory),
      key_words_(key_words) {
    constexpr std::size_t most_for_checker = 4'000'000;
    const std::size_t weight = key_words <= 3 ? 1 : 4;
    sizes_.positions /= weight;
    most_lemmas_ = std::min(KeyMap<Lemma>::capacity(memory, key_words), most_for_checker / weight);
    write_header();
}

void PartWriter::begin_part(std::span<const proof::Claim> open_claims) {
    finish();
    ++number_;
    header_ = {"", "", header_.position, header_.mover, {open_claims.begin(), open_claims.end()}};
    positions_ = defined_ = 0;
    is_full_ = false;
    symmetries_.clear();
    write_header();
}

// Each half of the room that is left lasts twice as long as the one before, so the room does for a proof of any size.
void PartWriter::write_header() {
    const std::size_t room = most_lemmas_ - std::min(lemma_count_, most_lemmas_);
    last_lemma_ = lemma_count_ + room / 2;
    const double scarcity = static_cast<double>(most_lemmas_ + 1) / static_cast<double>(room + 1);
    const double nodes = static_cast<double>(sizes_.lemma_nodes) * scarcity * scarcity;
    header_.lemma_nodes = std::llround(std::min<double>(nodes, proof::most_lemma_nodes));
    writer_.emplace(sink_).write(header_);
}

// A group that is too large to list would fill the memory, and its elements seldom come twice.
void PartWriter::write_symmetry(const proof::CellMap& images) {
    constexpr std::size_t most_kept = 4096;
    writer_->write(proof::Step::symmetry);
    if (const auto found = symmetries_.find(images); found != symmetries_.end()) return writer_->write(found->second);
    writer_->write(std::uint64_t{0});
    for (const std::uint16_t image : images) writer_->write(image);
    if (++defined_ <= most_kept) symmetries_.emplace(images, defined_);
}

void PartWriter::write_citation(std::size_t part) {
    writer_->write(proof::Step::lemma);
    writer_->write(number_ - part);
}

void PartWriter::begin_claim() { lemmas_.emplace(memory_, key_words_); }

std::optional<std::size_t> PartWriter::find_lemma(const AnyKey& key, proof::Claim claim) const {
    const Lemma* lemma = lemmas_->find(key);
    if (lemma == nullptr || lemma->part == number_ || !claim.follows_from(lemma->plies)) return std::nullopt;
    return lemma->part;
}

void PartWriter::offer_lemma(const AnyKey& key, proof::Claim claim, std::uint64_t nodes) {
    if (nodes < header_.lemma_nodes) return;
    ++lemma_count_;
    const Lemma lemma{claim.plies, static_cast<std::uint32_t>(number_)};
    if (Lemma* old = lemmas_->find(key)) {
        if (claim.follows_from(old->plies)) return;
        *old = lemma;
    } else if (!lemmas_->add(key, lemma)) {
        return;
    }
    is_full_ = positions_ >= sizes_.positions || lemma_count_ >= last_lemma_;
}

}  // namespace zermelo::solvers
