#include "proof/prover.hpp"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "graph/key_map.hpp"
#include "zermelo/detail/drawing.hpp"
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

// Its methods return false once the budget has run out.
class Prover {
public:
    Prover(Search& search, std::size_t memory, Budget& budget, proof::Writer& writer, Outline* outline,
           Switches trusted)
        : search_(search),
          game_(search.game()),
          aids_(game_.knowledge().proof_aids()),
          aids_memory_(memory / 4),
          zones_memory_(search.zone_proof(memory / 2) != nullptr ? memory / 2 : 0),
          set_memory_(memory - aids_memory_ - zones_memory_),
          written_(set_memory_, game_.knowledge().search_key_words(trusted), false),
          budget_(budget),
          writer_(writer),
          outline_(outline),
          trusted_(trusted) {}

    std::uint64_t nodes() const { return nodes_; }

    bool prove(const Position& root, Claim claim) {
        written_.clear();
        aids_->begin(claim, aids_memory_);
        zones_ = search_.zone_proof(zones_memory_);
        if (outline_ != nullptr) {
            for (Position& position : outline_->positions(claim)) aids_->to_representative(position, images_);
        }
        deferred_.reset();
        if (search_.tabulates() && claim.is_met_by_endless_play()) deferred_.emplace(set_memory_, game_.key_words());
        bool goes_on = prove(root, claim, detail::SearchPath(game_, root));
        for (; goes_on && !queue_.empty(); queue_.pop_front()) {
            const Position position = queue_.front();
            goes_on = write_step(position, claim, {}, detail::SearchPath(game_, position));
        }
        return goes_on;
    }

private:
    bool prove(Position position, Claim claim, const detail::SearchPath& path) {
        const std::optional<Outcome> outcome = game_.outcome(position);
        if (outcome || claim.plies == 0) {
            const Verdict verdict = outcome ? game_.verdict_at_end(position, *outcome, claim.question()) : Verdict::no;
            if (verdict != verdict_of(claim.wins)) contradict(position, claim);
            return true;
        }
        if (++nodes_ % 4096 == 0 && !budget_.poll()) return false;
        ProofAids::Shortcut shortcut = aids_->shortcut(position, claim);
        if (shortcut.is_brief) return write_step(position, claim, shortcut, path);
        // The prover's own win meets any claim but one with a limit on its plies.
        if (zones_ != nullptr && (!claim.wins || claim.plies == Question::unlimited) &&
            zones_->knows(position, claim.prover()))
            return write_zones(position, claim.prover());
        // A part may follow a symmetry, and so cannot begin with one.
        if (path.depth() > 0 && aids_->to_representative(position, images_)) {
            write_symmetry();
            if (shortcut.step != Step::replies) shortcut = aids_->shortcut(position, claim);
        }
        return prove_once(position, claim, shortcut, path);
    }

    bool write_zones(const Position& position, Player prover) {
        const auto write_images = [&](const proof::CellMap& images) {
            images_ = images;
            write_symmetry();
        };
        writer_.write(Step::zones);
        return zones_->write(position, prover, {writer_, write_images, budget_, nodes_});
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
            writer_.write(Step::known);
            return true;
        }
        if (shortcut.step == Step::replies) shortcut = aids_->costly_shortcut(position, claim);
        const std::uint64_t before = nodes_;
        if (!write_step(position, claim, shortcut, path)) return false;
        // The checker does not keep a position with a witness, or whose move ends the game.
        if (nodes_ > before)
            written_.store(address, question, ProofNumbers::of(verdict_of(claim.wins)), 1 + nodes_ - before);
        return true;
    }

    // Where play may be endless, a defence is a set of positions that the attacker cannot break out of. Each is shown
    // once, in the order in which they join the set.
    bool defer(const Position& position, const AnyKey& key) {
        const bool is_known = deferred_->find(key) != nullptr;
        writer_.write(is_known ? Step::known : Step::later);
        if (is_known) return true;
        queue_.push_back(position);
        if (!deferred_->add(key, true) || queue_.size() * sizeof(Position) > aids_memory_) budget_.stop(Stop::memory);
        return budget_.stopped() == Stop::none;
    }

    bool write_step(const Position& position, Claim claim, const ProofAids::Shortcut& shortcut,
                    const detail::SearchPath& path) {
        if (is_witness(shortcut.step)) {
            writer_.write(shortcut.step);
            if (has_list(shortcut.step)) writer_.write(shortcut.cells.size());
            for (const Move cell : shortcut.cells) writer_.write(aids_->code_of(cell));
            return true;
        }
        if (outline_ != nullptr && !shortcut.is_brief) {
            if (const auto part = outline_->part_at(position, claim, path.depth())) return splice(*part);
        }
        if (game_.to_move(position) != claim.prover()) return write_replies(position, claim, shortcut, path);
        if (trusted_ != 0 && is_settled_by_hooks(position, claim, claim.wins)) {
            writer_.write(Step::hooks);
            return true;
        }
        const std::optional<Move> move = shortcut.step == Step::move ? shortcut.move : find_move(position, claim);
        if (!move) return false;
        writer_.write(static_cast<std::uint64_t>(Step::move) + aids_->code_of(*move));
        return prove(game_.play(position, *move), claim.next(), path.then(*move));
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

    std::optional<Move> find_move(const Position& position, Claim claim) {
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
        writer_.write(trusted_ != 0 ? Step::hooks : shortcut.step);
        if (shortcut.step == Step::threat) {
            writer_.write(aids_->code_of(shortcut.move));
            return prove(game_.play(position, shortcut.move), claim.next(), path.then(shortcut.move));
        }
        if (path.depth() >= replies_.size()) replies_.resize(path.depth() + 1);
        std::vector<Move>& moves = replies_[path.depth()];
        list_replies(position, claim, moves);
        return std::ranges::all_of(
            moves, [&](Move move) { return prove(game_.play(position, move), claim.next(), path.then(move)); });
    }

    // Its links name no place, so they hold in any proof. Only its symmetries have to be numbered anew.
    bool splice(const ProofPart& part) {
        nodes_ += part.nodes - 1;
        if (!part.read) return true;
        const std::string bytes = part.read();
        proof::Reader reader(bytes);
        const auto copy_number = [&] {
            const std::uint64_t number = reader.read(without_end);
            writer_.write(number);
            return number;
        };
        std::vector<proof::CellMap> symmetries;
        while (!reader.is_at_end()) {
            const std::uint64_t number = reader.read(without_end);
            const auto step = static_cast<Step>(std::min(number, static_cast<std::uint64_t>(Step::move)));
            if (step == Step::symmetry) {
                images_ = read_symmetry(reader, symmetries);
                write_symmetry();
                continue;
            }
            writer_.write(number);
            if (names_move(step)) copy_number();
            for (std::uint64_t cells = has_list(step) ? copy_number() : 0; cells > 0; --cells) copy_number();
        }
        return budget_.poll();
    }

    const proof::CellMap& read_symmetry(proof::Reader& reader, std::vector<proof::CellMap>& defined) {
        if (const std::uint64_t number = reader.read(defined.size()); number > 0) return defined[number - 1];
        if (cells_ == 0) cells_ = game_.drawing().board_facts().cells;
        for (std::uint16_t& image : defined.emplace_back(cells_))
            image = static_cast<std::uint16_t>(reader.read(cells_ - 1));
        return defined.back();
    }

    // A group that is too large to list would fill the memory, and its elements seldom come twice.
    void write_symmetry() {
        constexpr std::size_t most_kept = 4096;
        writer_.write(Step::symmetry);
        if (const auto found = symmetries_.find(images_); found != symmetries_.end())
            return writer_.write(found->second);
        writer_.write(std::uint64_t{0});
        for (const std::uint16_t image : images_) writer_.write(image);
        if (++defined_ <= most_kept) symmetries_.emplace(images_, defined_);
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
    detail::Table written_;                 // the positions of this claim that the checker will know
    std::optional<KeyMap<bool>> deferred_;  // in its place, where none may be forgotten
    std::deque<Position> queue_;            // those of them that are still to be shown
    Budget& budget_;
    proof::Writer& writer_;
    Outline* outline_;
    Switches trusted_;
    detail::Expansion<AnyKey> expansion_;
    std::size_t cells_ = 0;
    std::uint64_t nodes_ = 0;
    std::deque<std::vector<Move>> replies_;  // by depth
    std::vector<Move> legal_;
    proof::CellMap images_;
    std::map<proof::CellMap, std::uint64_t> symmetries_;
    std::uint64_t defined_ = 0;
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

std::optional<std::uint64_t> write_steps(Search& search, const Position& position, std::span<const Claim> claims,
                                         std::size_t memory, Budget& budget, proof::Writer& writer, Outline* outline,
                                         Switches trusted) {
    Prover prover(search, memory, budget, writer, outline, trusted);
    const bool is_whole = std::ranges::all_of(claims, [&](Claim claim) { return prover.prove(position, claim); });
    return is_whole ? std::optional(prover.nodes()) : std::nullopt;
}

}  // namespace zermelo::solvers
