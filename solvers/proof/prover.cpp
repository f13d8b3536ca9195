#include "proof/prover.hpp"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "graph/key_map.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/table.hpp"
#include "zermelo/detail/text.hpp"
#include "zones/zone_proof.hpp"

namespace zermelo::solvers {
namespace {

using detail::ProofAids;
using proof::Claim;
using proof::Step;

// Its methods return false once the budget has run out, or the part is full.
class Prover {
public:
    Prover(Search& search, const proof::Header& header, const ProofOptions& options, Budget& budget,
           const proof::Writer::Sink& sink)
        : search_(search),
          game_(search.game()),
          aids_(game_.knowledge().proof_aids()),
          aids_memory_(options.memory / 4),
          zones_memory_(search.zone_proof(options.memory / 2) != nullptr ? options.memory / 2 : 0),
          set_memory_(options.memory - aids_memory_ - zones_memory_),
          written_(set_memory_ / 3 * 2, game_.knowledge().search_key_words(options.trusted), false),
          parts_(sink, header, options.parts_before, options.sizes, set_memory_ / 3,
                 game_.knowledge().search_key_words(options.trusted)),
          budget_(budget),
          outline_(options.outline),
          trusted_(options.trusted) {}

    std::optional<std::uint64_t> prove(const Position& root, std::span<const Claim> claims) {
        for (; !claims.empty(); claims = claims.subspan(1)) {
            begin(claims.front());
            while (!prove_in_part(root, claims.front())) {
                if (budget_.stopped() != Stop::none || !parts_.is_full()) return std::nullopt;
                parts_.begin_part(claims);
            }
        }
        parts_.finish();
        return nodes_;
    }

private:
    // A move on the path at which a part was full. The next part goes the same way, whatever the search has forgotten.
    struct Unfinished {
        AnyKey key;
        int plies;
        Move move;
    };

    void begin(Claim claim) {
        parts_.begin_claim();
        unfinished_.clear();
        aids_->begin(claim, aids_memory_);
        if (outline_ != nullptr) {
            for (Position& position : outline_->positions(claim)) aids_->to_representative(position, images_);
        }
        deferred_.reset();
        if (search_.tabulates() && claim.is_met_by_endless_play()) deferred_.emplace(set_memory_, game_.key_words());
    }

    bool prove_in_part(const Position& root, Claim claim) {
        written_.clear();
        zones_ = search_.zone_proof(zones_memory_);
        bool goes_on = prove(root, claim, detail::SearchPath(game_, root));
        for (; goes_on && !queue_.empty(); queue_.pop_front()) {
            const Position position = queue_.front();
            goes_on = write_step(position, claim, {}, detail::SearchPath(game_, position));
        }
        return goes_on;
    }

    bool prove(Position position, Claim claim, const detail::SearchPath& path) {
        const std::optional<Outcome> outcome = game_.outcome(position);
        if (outcome || claim.plies == 0) {
            const Verdict verdict = outcome ? game_.verdict_at_end(position, *outcome, claim.question()) : Verdict::no;
            if (verdict != verdict_of(claim.wins)) contradict(position, claim);
            return true;
        }
        if (parts_.is_full() || (++nodes_ % 4096 == 0 && !budget_.poll())) return false;
        ProofAids::Shortcut shortcut = aids_->shortcut(position, claim);
        if (shortcut.is_brief) return write_step(position, claim, shortcut, path);
        // The prover's own win meets any claim but one with a limit on its plies.
        if (zones_ != nullptr && (!claim.wins || claim.plies == Question::unlimited) &&
            zones_->knows(position, claim.prover()))
            return write_zones(position, claim.prover());
        if (path.depth() > 0 && aids_->to_representative(position, images_)) {
            parts_.write_symmetry(images_);
            if (shortcut.step != Step::replies) shortcut = aids_->shortcut(position, claim);
        }
        return prove_once(position, claim, shortcut, path);
    }

    bool write_zones(const Position& position, Player prover) {
        const auto write_images = [&](const proof::CellMap& images) { parts_.write_symmetry(images); };
        parts_.steps().write(Step::zones);
        return zones_->write(position, prover, {parts_.steps(), write_images, budget_, nodes_});
    }

    bool prove_once(const Position& position, Claim claim, ProofAids::Shortcut shortcut,
                    const detail::SearchPath& path) {
        const Question question = claim.question(trusted_);
        AnyKey key = game_.knowledge().search_key(position, question);
        aids_->merge(position, key);
        if (deferred_ && !is_witness(shortcut.step)) return defer(position, key);
        const detail::Table::Address address{key.data(), written_.hash(key.data())};
        ProofNumbers known;
        written_.find(address, question, known);
        if (known.solved()) {
            parts_.steps().write(Step::known);
            return true;
        }
        if (const std::optional<std::size_t> part = parts_.find_lemma(key, claim)) return cite(*part);
        if (shortcut.step == Step::replies) shortcut = aids_->costly_shortcut(position, claim);
        const std::uint64_t before = nodes_;
        if (!write_step(position, claim, shortcut, path)) return false;
        // The checker does not keep a position with a witness, or whose move ends the game.
        if (nodes_ == before) return true;
        written_.store(address, question, ProofNumbers::of(verdict_of(claim.wins)), 1 + nodes_ - before);
        parts_.offer_lemma(key, claim, nodes_ - before);
        return true;
    }

    bool cite(std::size_t part) {
        parts_.write_citation(part);
        return true;
    }

    // Where play may be endless, a defence is a set of positions that the attacker cannot break out of. Each is shown
    // once, in the order in which they join the set.
    bool defer(const Position& position, const AnyKey& key) {
        const bool is_known = deferred_->find(key) != nullptr;
        parts_.steps().write(is_known ? Step::known : Step::later);
        if (is_known) return true;
        queue_.push_back(position);
        if (!deferred_->add(key, true) || queue_.size() * sizeof(Position) > aids_memory_) budget_.stop(Stop::memory);
        return budget_.stopped() == Stop::none;
    }

    bool write_step(const Position& position, Claim claim, const ProofAids::Shortcut& shortcut,
                    const detail::SearchPath& path) {
        if (is_witness(shortcut.step)) {
            parts_.steps().write(shortcut.step);
            if (has_list(shortcut.step)) parts_.steps().write(shortcut.cells.size());
            for (const Move cell : shortcut.cells) parts_.steps().write(aids_->code_of(cell));
            return true;
        }
        if (outline_ != nullptr && !shortcut.is_brief) {
            if (const auto part = outline_->part_at(position, claim, path.depth())) return cite(*part);
        }
        if (game_.to_move(position) != claim.prover()) return write_replies(position, claim, shortcut, path);
        if (trusted_ != 0 && is_settled_by_hooks(position, claim, claim.wins)) {
            parts_.count_position();
            parts_.steps().write(Step::hooks);
            return true;
        }
        const std::optional<Move> move =
            shortcut.step == Step::move ? shortcut.move : find_move(position, claim, path.depth());
        if (!move) return false;
        parts_.steps().write(static_cast<std::uint64_t>(Step::move) + aids_->code_of(*move));
        const Position next = game_.play(position, *move);
        if (!game_.outcome(next)) parts_.count_position();
        if (prove(next, claim.next(), path.then(*move))) return true;
        unfinished_.insert_or_assign(path.depth(), Unfinished{game_.key(position), claim.plies, *move});
        return false;
    }

    // Whether a move is seen to give this answer. The children are left in `expansion_`.
    bool is_settled_by_hooks(const Position& position, Claim claim, bool attacker_wins) {
        game_.knowledge().expand(position, claim.question(trusted_), expansion_);
        return std::ranges::any_of(expansion_.children, [&](const auto& child) {
            return child.numbers.verdict() == verdict_of(attacker_wins);
        });
    }

    // In ascending order, without those that trusted hooks rule out.
    void list_replies(const Position& position, Claim claim, std::vector<Move>& moves) {
        if (trusted_ == 0) return game_.moves(position, moves);
        if (is_settled_by_hooks(position, claim, !claim.wins)) contradict(position, claim);
        moves.clear();
        for (const auto& child : expansion_.children) {
            if (!child.numbers.solved()) moves.push_back(child.move);
        }
        std::ranges::sort(moves);
    }

    std::optional<Move> find_move(const Position& position, Claim claim, std::size_t depth) {
        if (const auto found = unfinished_.find(depth); found != unfinished_.end() &&
                                                        found->second.plies == claim.plies &&
                                                        found->second.key == game_.key(position))
            return unfinished_.extract(found).mapped().move;
        const std::optional<Move> hint = search_.probe(position, claim.question()).move;
        if (hint && keeps(claim, position, *hint)) return hint;
        const Answer answer = search_.ask(position, claim.question(), budget_);
        if (answer.verdict == verdict_of(!claim.wins)) contradict(position, claim);
        return answer.move;
    }

    // Whether that is seen without a search.
    bool keeps(Claim claim, const Position& position, Move move) {
        game_.moves(position, legal_);
        if (!std::ranges::binary_search(legal_, move)) return false;
        const Position next = game_.play(position, move);
        if (game_.outcome(next) || claim.plies == 1) return false;
        return is_witness(aids_->shortcut(next, claim.next()).step) ||
               search_.probe(next, claim.next().question()).verdict == verdict_of(claim.wins) ||
               is_witness(aids_->costly_shortcut(next, claim.next()).step);
    }

    bool write_replies(const Position& position, Claim claim, const ProofAids::Shortcut& shortcut,
                       const detail::SearchPath& path) {
        parts_.count_position();
        parts_.steps().write(trusted_ != 0 ? Step::hooks : shortcut.step);
        if (shortcut.step == Step::threat) {
            parts_.steps().write(aids_->code_of(shortcut.move));
            return prove(game_.play(position, shortcut.move), claim.next(), path.then(shortcut.move));
        }
        if (path.depth() >= replies_.size()) replies_.resize(path.depth() + 1);
        std::vector<Move>& moves = replies_[path.depth()];
        list_replies(position, claim, moves);
        return std::ranges::all_of(
            moves, [&](Move move) { return prove(game_.play(position, move), claim.next(), path.then(move)); });
    }

    [[noreturn]] void contradict(const Position& position, Claim claim) const {
        throw Error(fmt::format(
            "the search's answer has no proof. It needs {} {} {} from {}{}, which is not so. A technique of {} is "
            "unsound: find it with \"zermelo check-game\", or turn it off with --without.",
            name(claim.attacker), claim.wins ? "to" : "not to",
            claim.margin ? fmt::format("reach a margin of {}", *claim.margin) : "win",
            detail::quote(game_.write_position(position)),
            claim.plies == Question::unlimited ? "" : fmt::format(" within {} plies", claim.plies), game_.spec()));
    }

    Search& search_;
    const Game& game_;
    std::unique_ptr<ProofAids> aids_;
    std::size_t aids_memory_;
    std::size_t zones_memory_;
    std::size_t set_memory_;
    ZoneProof* zones_ = nullptr;
    detail::Table written_;                 // the positions of this claim and part that the checker will know
    std::optional<KeyMap<bool>> deferred_;  // in its place, where none may be forgotten
    std::deque<Position> queue_;            // those of them that are still to be shown
    PartWriter parts_;
    std::map<std::size_t, Unfinished> unfinished_;  // by depth
    Budget& budget_;
    Outline* outline_;
    Switches trusted_;
    detail::Expansion<AnyKey> expansion_;
    std::uint64_t nodes_ = 0;
    std::deque<std::vector<Move>> replies_;  // by depth
    std::vector<Move> legal_;
    proof::CellMap images_;
};

}  // namespace

std::vector<Claim> claims_of(const Game& game, const Position& position, const Proved& proved) {
    if (proved.no_win_within >= 0) return {{game.to_move(position), false, proved.no_win_within}};
    std::vector<Claim> claims;
    if (const std::optional<ScoreBounds> score = proved.score) {
        // Short of the exact score, an end of the declared range has not been searched for.
        const int most = proved.exact_score() ? ScoreBounds::largest + 1 : game.declarations().most_score;
        if (score->least > -most) claims.push_back({.wins = true, .margin = score->least});
        if (score->most < most) claims.push_back({.wins = false, .margin = score->most + 1});
        return claims;
    }
    const std::optional<Outcome> outcome = proved.outcome();
    if (!outcome || outcome == Outcome::draw) {
        for (const Player side : {Player::x, Player::o}) {
            if (!proved.allows(win_for(side))) claims.push_back({side, false});
        }
        return claims;
    }
    const Player side = winner(*outcome);
    // Without draws, the search has asked only whether the mover wins, and its table holds the answers to that.
    const bool only_holds =
        !game.allows_draws() && game.to_move(position) != side && proved.within == Question::unlimited;
    claims.push_back(only_holds ? Claim{opponent(side), false} : Claim{side, true, proved.within});
    if (proved.more_than > 0) claims.push_back({side, false, proved.more_than});
    return claims;
}

std::optional<std::uint64_t> write_proof(Search& search, const Position& position, const proof::Header& header,
                                         const ProofOptions& options, Budget& budget, const proof::Writer::Sink& sink) {
    return Prover(search, header, options, budget, sink).prove(position, header.claims);
}

}  // namespace zermelo::solvers
