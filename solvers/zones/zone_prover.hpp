#pragma once

#include "zermelo/detail/game.hpp"
#include "zones/zone_proof.hpp"
#include "zones/zone_worker.hpp"

namespace zermelo::solvers {

// Follows the wins in a zone search's table, and searches again where one was evicted. A proof that is found again may
// have other zones, so it trusts none from the table: it works them out from the steps that it writes.
template <class Board>
class ZoneProver final : public ZoneProof {
public:
    using Worker = ZoneWorker<Board>;

    // The game must outlive it.
    ZoneProver(const Game& game, Worker worker, std::size_t memory)
        : game_(game), worker_(std::move(worker)), written_(memory, false) {}

    bool knows(const Position& position, Player winner) override {
        Found found;
        if (!worker_.board().has_lines(winner)) return false;
        worker_.board().set(position, winner);
        return worker_.look_up(game_.to_move(position) != winner, pass_move, found) && found.is_won();
    }

    bool write(const Position& position, Player winner, const Output& output) override {
        output_ = &output;
        worker_.board().set(position, winner);
        return write_after(game_.to_move(position) != winner, pass_move).is_won();
    }

private:
    using Cells = typename Board::Cells;
    using Found = Finding<Cells>;
    using Step = proof::Step;

    static Found written(const typename Board::Zones& zones) { return {.cost = 0, .zones = zones}; }
    static Found stopped() { return {}; }

    void write_step(Step step, std::optional<Move> cell = std::nullopt) {
        output_->nodes += step == Step::reply ? 0 : 1;
        output_->writer.write(static_cast<std::uint64_t>(step) + (step == Step::move ? *cell : 0));
        if (cell && step != Step::move) output_->writer.write(static_cast<std::uint64_t>(*cell));
    }

    Found write_after(bool attacker_moves, Move move) {
        return worker_.after(attacker_moves, move, [&](const auto* symmetry) {
            if (symmetry != nullptr) output_->write_symmetry(*symmetry);
            return attacker_moves ? write_defence() : write_attack();
        });
    }

    Found write_attack() {
        Board& board = worker_.board();
        const Cells counters = board.winning_cells(1);
        if (typename Board::Sequence sequence; board.find_sequence(counters, Worker::sequence_steps, sequence)) {
            for (std::size_t i = 0; i < sequence.length; ++i)
                write_step(i % 2 == 0 ? Step::move : Step::threat, sequence.moves[i]);
            return written(sequence.zones);
        }
        Found found;
        {
            Meter meter(output_->budget);
            found = worker_.search_root(true, meter, without_end);
        }
        if (found.cost == hopeless)
            throw Error("the search's answer has no proof. Turn off its relevance zones with --without passes.");
        if (!found.is_won()) return stopped();
        write_step(Step::move, found.move);
        Found rest = write_after(true, found.move);
        rest.zones.add(Cells::of(found.move));
        return rest;
    }

    Found write_defence() {
        Board& board = worker_.board();
        const Cells threats = board.winning_cells(0);
        if (threats.any()) {
            write_step(Step::threat, threats.first());
            Found rest = written({});
            if (threats.has_several()) {
                write_step(Step::move, (threats & ~Cells::of(threats.first())).first());
            } else {
                rest = write_after(false, threats.first());
            }
            rest.zones |= board.zones_of_threat(threats);
            return rest;
        }
        const typename ZoneTable<Cells>::Key key = written_.key_of(board.stones(), false);
        Found found;
        if (written_.find_win(key, found)) {
            write_step(Step::known);
            return found;
        }
        if (!output_->budget.poll()) return stopped();
        const std::uint64_t before = output_->nodes;
        found = write_replies();
        found.work = as_work(output_->nodes - before);
        if (found.is_won()) written_.leave(key, found);
        return found;
    }

    // The pass, and then the replies that the search has refuted. Any other is covered, if it can be.
    Found write_replies() {
        Board& board = worker_.board();
        Cover<Cells> cover(board.free(), board.has_defender_lines());
        std::vector<typename Board::Zones> proofs;
        std::vector<std::size_t> covering;
        const auto write_child = [&](Move move) {
            move == pass_move ? write_step(Step::pass) : write_step(Step::reply, move);
            const Found child = write_after(false, move);
            if (cover.add(move, child.zones)) covering.push_back(proofs.size());
            proofs.push_back(child.zones);
            return child.is_won();
        };
        if (!write_child(pass_move)) return stopped();
        typename Worker::Scores scores{};
        if (cover.open().any()) scores = worker_.scores_of(false, cover.open());
        Ranking<Cells> ranking;
        ranking.rank(cover.open(), scores.data());

        for (Cells untried = cover.open(); untried.any(); untried &= cover.open()) {
            const Move reply = ranking.take_best(untried);
            if (Found found; worker_.look_up(false, reply, found) && found.is_won() && !write_child(reply))
                return stopped();
        }
        ranking.rewind();
        for (std::size_t i = 0; cover.open().any(); ++i) {
            if (Cells open = cover.open(); i == proofs.size() && !write_child(ranking.take_best(open)))
                return stopped();
            if (!(cover.open() & ~proofs[i].levels[0]).any()) continue;
            cover.cover_by(proofs[i]);
            covering.push_back(i);
        }
        output_->writer.write(Step::cover);
        output_->writer.write(covering.size());
        for (const std::size_t i : covering) output_->writer.write(i);
        return written(cover.zones());
    }

    const Game& game_;
    Worker worker_;
    ZoneTable<Cells> written_;  // the positions that the checker will know
    const Output* output_ = nullptr;
};

}  // namespace zermelo::solvers
