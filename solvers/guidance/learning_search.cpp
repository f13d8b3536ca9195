#include "guidance/learning_search.hpp"

#include "guidance/training.hpp"

namespace zermelo::solvers {
namespace {

// For the samples, the gradients and the other copies of the weights.
constexpr std::size_t training_memory = std::size_t{32} << 20;

class LearningSearch final : public Search {
public:
    // `inner` reads its weights from `network`.
    LearningSearch(std::unique_ptr<Search> inner, std::shared_ptr<const Network> first,
                   std::shared_ptr<Network> network, LearningSchedule schedule)
        : Search(inner->game(), inner->options()),
          inner_(std::move(inner)),
          first_(std::move(first)),
          network_(std::move(network)),
          schedule_(schedule) {
        offer_table_of(*inner_);
        forget_lessons();
    }

    void clear() override {
        inner_->clear();
        forget_lessons();
    }

    SearchStatus status() const override {
        SearchStatus status = inner_->status();
        if (is_learning_) status.stage = "learning from this position";
        return status;
    }

    std::optional<detail::TableEntry> export_entry(const AnyKey& key, Question kind, int depth) const override {
        return inner_->export_entry(key, kind, depth);
    }

private:
    // How far the question in hand has come. It may be asked several times, as between checkpoints.
    struct Course {
        AnyKey position = {};
        Question question = {};
        std::uint64_t turn = 0;  // the length of this one
        std::uint64_t searched = 0;
        std::uint64_t lesson = 0;  // the length of the next
    };

    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        if (const AnyKey key = game().key(position); key != course_.position || question != course_.question) {
            const bool is_limited = question.plies != Question::unlimited;
            course_ = {key, question, is_limited ? schedule_.first_limited_turn : schedule_.first_turn, 0,
                       schedule_.first_lesson};
        }
        use(learned_[index(question.attacker)]);
        while (true) {
            Answer answer;
            budget.lend({.nodes = course_.turn - course_.searched}, [&](Budget& turn) {
                answer = ask_inner(position, question, turn);
                course_.searched += turn.nodes();
            });
            if (answer.verdict != Verdict::open || !budget.poll()) return answer.moves;
            if (budget.nodes_left() > 2 * course_.lesson) learn({position, question}, budget);
            course_.turn *= 3;
            course_.searched = 0;
            course_.lesson *= 2;
            if (!budget.poll()) return answer.moves;
        }
    }

    // A trial may have chosen another solver meanwhile.
    Answer ask_inner(const Position& position, Question question, Budget& budget) {
        Answer answer = inner_->ask(position, question, budget);
        if (inner_->options().solver != options().solver) report_options(inner_->options());
        return answer;
    }

    void learn(const Problem& problem, Budget& budget) {
        std::shared_ptr<const Network>& learned = learned_[index(problem.question.attacker)];
        is_learning_ = true;
        const TrainingPlan plan{course_.lesson, course_.turn, options().threads, learned, problem};
        TrainingState state = train(game(), plan, budget, nullptr);
        is_learning_ = false;
        budget.charge(state.positions);
        learned = std::make_shared<Network>(std::move(state.network));
        use(learned);
        transposition_table()->forget_numbers();
    }

    void use(const std::shared_ptr<const Network>& network) {
        if (network != in_use_) *network_ = *(in_use_ = network);
    }

    void forget_lessons() {
        learned_.fill(first_);
        course_ = {.question = {.plies = 0}};
        is_learning_ = false;
    }

    std::unique_ptr<Search> inner_;
    std::shared_ptr<const Network> first_;
    std::shared_ptr<Network> network_;
    std::shared_ptr<const Network> in_use_ = first_;
    // By attacker. They serve later questions too, such as those of a proof or of a line of play.
    std::array<std::shared_ptr<const Network>, 2> learned_;
    LearningSchedule schedule_;
    Course course_;
    bool is_learning_ = false;
};

}  // namespace

std::unique_ptr<Search> make_learning_search(const Game& game, SearchOptions options, const SearchMaker& make,
                                             LearningSchedule schedule) {
    const bool keeps_numbers_in_table = options.solver == Solver::dfpn || options.solver == Solver::alphabeta;
    if (!options.uses(learning) || !keeps_numbers_in_table || options.memory < 4 * training_memory)
        return make(options);
    options = with_guidance(game, std::move(options));
    if (!options.network) return make(options);
    const std::shared_ptr<const Network> first = options.network;
    const auto network = std::make_shared<Network>(*first);
    options.network = network;
    options.memory -= training_memory;
    return std::make_unique<LearningSearch>(make(options), first, network, schedule);
}

}  // namespace zermelo::solvers
