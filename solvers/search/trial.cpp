#include "search/trial.hpp"

#include "search/samples.hpp"

namespace zermelo::solvers {
namespace {

// After so many nodes, the samples decide the race if pns has needed at most `low` or at least `high` nodes there for
// each 100 of alphabeta's. A node of alphabeta is the quicker, so a near tie goes to it.
struct Cutoffs {
    std::uint64_t nodes, low, high;
};

constexpr std::array<Cutoffs, 3> cutoffs{{{16'000, 55, 150}, {64'000, 75, 105}, {256'000, 90, 90}}};

// alphabeta and a proof-number search take turns at the question itself, in one table, so a small question costs about
// twice the better one's nodes. Between turns they race on samples. The leader there gets more turns, and in the end
// all. The proof-number search is pns, which needs the fewest nodes, until its graph has grown large, and then dfpn.
class Trial final : public Search {
public:
    Trial(const Game& game, const SearchOptions& given)
        : Search(game, given),
          sample_memory_(std::min(given.memory / 32, std::size_t{16} << 20)),
          graph_memory_(std::min(given.memory / 8, std::size_t{256} << 20)) {
        SearchOptions options = given;
        options.memory -= 2 * sample_memory_ + graph_memory_;
        options.solver = Solver::dfpn;
        owner_ = make_erased_search(game, options);
        offer_table_of(*owner_);
        alphabeta_ = make_erased_search(game, alone(Solver::alphabeta));
        restart();
    }

    void clear() override {
        owner_->clear();
        restart();
    }

    SearchStatus status() const override { return active_->status(); }

    std::optional<detail::TableEntry> export_entry(const AnyKey& key, Question kind, int depth) const override {
        return (race_.rival ? race_.rival : owner_)->export_entry(key, kind, depth);
    }

private:
    struct Race {
        std::unique_ptr<Search> rival;  // the proof-number search, from its first turn on
        std::optional<SampleRace> samples;
        std::uint64_t alphabeta_nodes = 0, rival_nodes = 0;
        std::uint64_t next_samples = 1024;  // in the nodes of both
        int lines = 0;                      // of samples
        std::int64_t answered = 0;          // the nodes of the questions that alphabeta has answered, less its rival's
        bool has_alphabeta = true;
        std::unique_ptr<Search> winner;  // with all threads

        std::uint64_t nodes() const { return alphabeta_nodes + rival_nodes; }
    };

    void restart() {
        race_ = {};
        active_ = alphabeta_.get();
        report_active();
    }

    SearchOptions with_threads(Solver solver) const {
        SearchOptions options = owner_->options();
        options.solver = solver;
        options.memory = graph_memory_;
        options.borrowed_table = transposition_table();
        return options;
    }

    SearchOptions alone(Solver solver) const {
        SearchOptions options = with_threads(solver);
        options.threads = 1;
        options.pool = nullptr;
        return options;
    }

    void report_active() { report_options(with_threads(active_->options().solver)); }

    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        const std::uint64_t before = race_.nodes();
        for (review(position, question, budget); !race_.winner; review(position, question, budget)) {
            const Answer answer = take_turn(position, question, budget);
            if (answer.verdict != Verdict::open) {
                race_.answered +=
                    (active_ == alphabeta_.get() ? 1 : -1) * static_cast<std::int64_t>(race_.nodes() - before);
                if ((race_.answered >= 0) == (active_ == alphabeta_.get())) report_active();
            }
            if (answer.verdict != Verdict::open || !budget.poll()) return answer.moves;
        }
        return active_->ask(position, question, budget).moves;
    }

    Answer take_turn(const Position& position, Question question, Budget& budget) {
        const std::uint64_t lead = race_.samples ? race_.samples->percent() : 100;
        // alphabeta gets so many nodes for each two of its rival's, and the first turn.
        const std::uint64_t share = lead >= 120 ? 6 : lead <= 80 ? 1 : 2;
        const bool is_alphabeta = race_.has_alphabeta && 2 * race_.alphabeta_nodes <= share * race_.rival_nodes + 64;
        if (!is_alphabeta && !race_.rival) race_.rival = make_erased_search(game(), alone(Solver::pns));
        active_ = (is_alphabeta ? alphabeta_ : race_.rival).get();
        std::uint64_t& nodes = is_alphabeta ? race_.alphabeta_nodes : race_.rival_nodes;
        Answer answer;
        budget.lend({.nodes = std::max<std::uint64_t>(nodes / 4, 64)}, [&](Budget& turn) {
            answer = active_->ask(position, question, turn);
            nodes += turn.nodes();
        });
        return answer;
    }

    void review(const Position& position, Question question, Budget& budget) {
        if (race_.has_alphabeta) take_samples(position, question, budget);
        if (!race_.rival) return;
        // pns gives way at half of its room, so that its graph does not fill up within a turn.
        if (race_.rival->status().memory > transposition_table()->bytes() + graph_memory_ * 3 / 8) {
            race_.rival = make_erased_search(game(), alone(Solver::dfpn));
            active_ = race_.rival.get();
        }
        if (!race_.has_alphabeta && race_.rival->options().solver == Solver::dfpn) choose(Solver::dfpn);
    }

    // Those that are due wait for a budget in which both solvers can have their nodes.
    void take_samples(const Position& position, Question question, Budget& budget) {
        constexpr int lines_in_round = 4;
        constexpr std::size_t bytes_per_node = 2048;
        const auto nodes = std::min<std::uint64_t>({race_.nodes() / 64, 1024, sample_memory_ / bytes_per_node});
        while (race_.nodes() >= race_.next_samples && budget.nodes_left() > 2 * nodes && budget.poll()) {
            if (!race_.samples) {
                SearchOptions options = alone(Solver::pns);
                options.memory = sample_memory_;
                options.borrowed_table = nullptr;
                race_.samples.emplace(game(), options);
            }
            race_.samples->run(position, question, nodes, budget);
            if (++race_.lines % lines_in_round == 0) return judge_samples();
        }
    }

    void judge_samples() {
        race_.next_samples = 2 * race_.nodes();
        const std::uint64_t lead = race_.samples->percent();
        for (const auto [least_nodes, low, high] : cutoffs) {
            if (race_.nodes() >= least_nodes && lead >= high) return choose(Solver::alphabeta);
            if (race_.nodes() >= least_nodes && lead <= low) race_.has_alphabeta = false;
        }
        if (race_.has_alphabeta) return;
        race_.answered = -1;
        active_ = race_.rival.get();
        report_active();
    }

    void choose(Solver solver) {
        race_ = {};
        race_.winner = make_erased_search(game(), with_threads(solver));
        active_ = race_.winner.get();
        report_active();
    }

    std::size_t sample_memory_, graph_memory_;
    std::unique_ptr<Search> owner_;  // of the table and the threads; it never searches
    std::unique_ptr<Search> alphabeta_;
    Race race_;
    Search* active_ = nullptr;
};

}  // namespace

std::unique_ptr<Search> make_trial(const Game& game, const SearchOptions& options) {
    return std::make_unique<Trial>(game, options);
}

}  // namespace zermelo::solvers
