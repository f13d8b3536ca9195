#include "join.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "zermelo/detail/ends.hpp"

namespace zermelo::checker {
namespace {

using proof::Claim;
using proof::Rejection;

constexpr int strength_bits = 16;

void narrow(Conclusion& conclusion, Claim claim) {
    // To fail within a limit rules nothing out.
    if (!claim.wins && claim.plies != Question::unlimited) return;
    const int lead = claim.wins ? claim.margin.value_or(1) : 1 - claim.margin.value_or(1);  // the prover's least
    const ScoreBounds bounds = claim.prover() == Player::x ? ScoreBounds{.least = lead} : ScoreBounds{.most = -lead};
    std::erase_if(conclusion.possible, [&](Outcome outcome) {
        const int sign = detail::sign_of(outcome);
        return sign < std::min(bounds.least, 1) || sign > std::max(bounds.most, -1);
    });
    ScoreBounds& score = conclusion.score;
    if (claim.margin) score = {std::max(score.least, bounds.least), std::min(score.most, bounds.most)};
}

}  // namespace

Lemma::Lemma(Words key, Player mover, Claim claim) : words_(std::move(key)) {
    constexpr int most = (1 << strength_bits) - 1;
    const int plies = std::min(claim.plies, most);
    std::uint64_t kind = claim.margin ? 1 + proof::margin_offset + *claim.margin : 0;
    for (const bool fact : {claim.attacker == Player::x, claim.wins, mover == Player::x})
        kind = 2 * kind + (fact ? 1 : 0);
    words_.reserve(words_.size() + 1);
    words_.push_back((kind << strength_bits) + (claim.wins ? most - plies : plies));
}

bool Lemma::implies(const Lemma& other) const {
    return std::equal(words_.begin(), words_.end() - 1, other.words_.begin(), other.words_.end() - 1) &&
           words_.back() >> strength_bits == other.words_.back() >> strength_bits && !(*this < other);
}

void Join::add(CheckedPart part) {
    memory_.add(sizeof part + part.position.size());
    for (const Lemma& lemma : part.lemmas) memory_.add(lemma.bytes());
    for (const Citation& citation : part.citations) memory_.add(citation.lemma.bytes());
    waiting_.emplace(part.number, std::move(part));
    while (auto next = waiting_.extract(joined_.size())) {
        if (!joined_.empty() && joined_.back().position != next.mapped().position) end_run();
        find_citations(next.mapped());
        for (const Citation& citation : std::exchange(next.mapped().citations, {}))
            memory_.release(citation.lemma.bytes());
        joined_.push_back(std::move(next.mapped()));
    }
}

// Each job of a cluster has lemmas of its own, which together would fill the memory.
void Join::end_run() {
    for (; run_ < joined_.size(); ++run_) {
        CheckedPart& part = joined_[run_];
        for (const Lemma& lemma : part.lemmas) memory_.release(lemma.bytes());
        part.lemmas = std::move(part.own_lemmas);
        for (const Lemma& lemma : part.lemmas) memory_.add(lemma.bytes());
    }
}

void Join::find_citations(const CheckedPart& part) const {
    for (const auto& [lemma, cited] : part.citations) {
        const std::vector<Lemma>& lemmas = joined_.at(cited).lemmas;
        const auto found = std::lower_bound(lemmas.begin(), lemmas.end(), lemma);
        if (found == lemmas.end() || !found->implies(lemma))
            throw Rejection(
                fmt::format("part {} cites a lemma that part {} does not show.", part.number + 1, cited + 1));
    }
}

Conclusion Join::conclude() const {
    Conclusion conclusion{.parts = joined_.size()};
    std::map<std::size_t, Advice> shown;
    for (const CheckedPart& part : joined_) {
        conclusion.nodes += part.nodes;
        shown.insert(part.claims.begin(), part.claims.end());
    }
    if (shown.size() < claims_.size()) throw Rejection("it ends before its claim is shown.");
    for (const auto& [place, advice] : shown) {
        narrow(conclusion, claims_.at(place));
        conclusion.advice.push_back(advice);
    }
    if (std::ranges::none_of(joined_, &CheckedPart::allows_draws)) std::erase(conclusion.possible, Outcome::draw);
    if (conclusion.possible.empty() || conclusion.score.least > conclusion.score.most)
        throw Rejection("its claims contradict each other, so the plugin is unsound.");
    return conclusion;
}

}  // namespace zermelo::checker
