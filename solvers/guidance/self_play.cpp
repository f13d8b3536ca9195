#include "guidance/self_play.hpp"

#include "guidance/prospects.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {
namespace {

// The share of the moves in a game that are random.
constexpr float random_share = 0.25F;
constexpr float problems_random_share = 0.1F;
constexpr int walks_per_game = 8;
constexpr int walks_per_random_game = 3;
constexpr int walks_per_problem = 6;
// The share of a problem's games that have a squeeze; and in plies, how late it may begin and how long it may last.
constexpr float squeezed_share = 0.8F;
constexpr std::size_t latest_squeeze = 24;
constexpr std::size_t longest_squeeze = 40;
// How far what came of a move replaces the network's own view of it.
constexpr float td_lambda = 0.9F;

class SelfPlay {
public:
    SelfPlay(const Game& game, const Network& network, Dice& dice) : game_(game), batch_(network), dice_(dice) {}

    // One game of mostly good moves, and from its middle some walks down a proof. More walks may begin in random games,
    // since the side that fails tries every move, and so most of a proof follows poor play.
    void play_game(int random_games, std::vector<Sample>& samples) {
        walk_from_middle(play_out(start(), random_share, {}, samples), walks_per_game, samples);
        for (int i = 0; i < random_games; ++i) walk_from_middle(random_game(), walks_per_random_game, samples);
    }

    // The same for one problem. A third of the walks begin at the problem itself. Most games have a squeeze, by the
    // side that looks set to fail, since only its play can overturn that view.
    void play_game(const Problem& problem, std::vector<Sample>& samples) {
        Squeeze squeeze;
        if (dice_.fraction() < squeezed_share) {
            squeeze.by_attacker = dice_.fraction() >= chance_at_start_;
            squeeze.from = dice_.below(2) == 0 ? 0 : dice_.below(latest_squeeze);
            squeeze.until = squeeze.from + 2 + dice_.below(longest_squeeze);
        }
        const std::vector<Problem> met = play_out(problem, problems_random_share, squeeze, samples);
        chance_at_start_ = samples.back().target.chance;
        for (int i = 0; i < walks_per_problem; ++i)
            walk_down_proof(met[i % 3 == 0 ? 0 : dice_.below(met.size())], samples);
    }

private:
    // Some plies in which one side leaves the other as few replies as it can. A small proof is often made of such
    // moves, and random ones would never string enough of them together.
    struct Squeeze {
        bool by_attacker = false;
        std::size_t from = 0, until = 0;
    };

    struct Ply {
        Sample sample;
        std::vector<Prospect> moves;  // the open ones, as the mover sees them
        bool is_won = false;          // by the mover, at sight
        std::size_t played = 0;
    };

    Problem start() { return {game_.start(std::nullopt), {dice_.below(2) == 0 ? Player::x : Player::o}}; }

    // Its unfinished positions.
    std::vector<Problem> random_game() {
        std::vector<Problem> met;
        for (Problem now = start(); !game_.outcome(now.position) && met.size() < detail::max_plies;) {
            met.push_back(now);
            game_.moves(now.position, replies_);
            if (replies_.empty()) throw detail::PositionWithoutMoves(game_.write_position(now.position));
            now.position = game_.play(now.position, replies_[dice_.below(replies_.size())]);
        }
        return met;
    }

    void walk_from_middle(const std::vector<Problem>& game, int walks, std::vector<Sample>& samples) {
        for (int i = 0; i < walks && !game.empty(); ++i)
            walk_down_proof(game[game.size() * (30 + dice_.below(40)) / 100], samples);
    }

    // Returns the positions of the game.
    std::vector<Problem> play_out(const Problem& start, float random_moves, Squeeze squeeze,
                                  std::vector<Sample>& samples) {
        std::vector<Problem> met{start};
        while (look_at(met.back())) {
            const Ply& ply = line_[plies_ - 1];
            std::size_t choice = dice_.fraction() < random_moves ? dice_.below(ply.moves.size()) : likeliest(ply.moves);
            if (ply.sample.attacker_moves == squeeze.by_attacker && plies_ > squeeze.from && plies_ < squeeze.until)
                choice = narrowest(met.back().position, ply.moves);
            met.push_back(play(met.back(), choice));
        }
        back_up(samples);
        return met;
    }

    // One of the moves that leave the fewest replies, and of those about the likeliest, however slim its chance.
    std::size_t narrowest(const Position& position, Prospects moves) {
        std::tuple<std::size_t, float, std::size_t> best{std::numeric_limits<std::size_t>::max(), 0, 0};
        for (std::size_t i = 0; i < moves.size(); ++i) {
            game_.moves(game_.play(position, expansion_.children[i].move), replies_);
            best = std::min(best, {replies_.size(), 2 * dice_.fraction() - rough_log(moves[i].chance + 1e-12F), i});
        }
        return std::get<2>(best);
    }

    // The positions that a search meets: one side plays its easiest move, and the other any, by its share of the work.
    void walk_down_proof(Problem now, std::vector<Sample>& samples) {
        std::optional<bool> attacker_proves;
        while (look_at(now)) {
            const std::vector<Prospect>& moves = line_[plies_ - 1].moves;
            const bool attacking = line_[plies_ - 1].sample.attacker_moves;
            if (!attacker_proves) attacker_proves = (dice_.fraction() < moves[likeliest(moves)].chance) == attacking;
            if (attacking != *attacker_proves) {
                now = play(now, draw(moves, dice_, effort_to_fail));
            } else {
                now = play(now, dice_.fraction() < provers_random_share ? dice_.below(moves.size()) : easiest(moves));
            }
        }
        back_up(samples);
    }

    // `choice` is among the open moves of the line's last ply.
    Problem play(const Problem& before, std::size_t choice) {
        line_[plies_ - 1].played = choice;
        return {game_.play(before.position, expansion_.children[choice].move), before.question.next()};
    }

    // Adds a ply to the line. False if its answer is seen at once.
    bool look_at(const Problem& problem) {
        const Position& position = problem.position;
        const Question question = problem.question;
        if (plies_ == detail::max_plies) throw Error("a game of self-play has passed the limit of 1,000 plies.");
        if (plies_ == line_.size()) line_.emplace_back();
        Ply& ply = line_[plies_++];
        const bool attacking = game_.to_move(position) == question.attacker;
        ply.sample.attacker_moves = attacking;
        game_.guidance().write_features(position, question, ply.sample.features.data());
        game_.knowledge().expand(position, question, expansion_);
        auto& children = expansion_.children;
        ply.moves.clear();
        ply.is_won = std::ranges::any_of(
            children, [&](const auto& child) { return child.numbers.verdict() == verdict_of(attacking); });
        if (ply.is_won) return false;
        std::erase_if(children, [](const auto& child) { return child.numbers.solved(); });
        for (const auto& child : children) {
            const Position next = game_.play(position, child.move);
            game_.guidance().write_features(next, question.next(),
                                            batch_.add(game_.to_move(next) == question.attacker));
        }
        for (const Forecast forecast : batch_.forecast())
            ply.moves.push_back(Prospect::of(forecast).seen_by(attacking));
        return !children.empty();
    }

    void back_up(std::vector<Sample>& samples) {
        Prospect later;
        for (; plies_ > 0; --plies_) {
            Ply& ply = line_[plies_ - 1];
            Prospect seen{ply.is_won ? 1.0F : 0.0F};
            if (!ply.moves.empty()) {
                learn_from(later.seen_by(ply.sample.attacker_moves), td_lambda, ply.moves[ply.played]);
                seen = backed_up(ply.moves);
            }
            later = ply.sample.target = seen.seen_by(ply.sample.attacker_moves);
            samples.push_back(ply.sample);
        }
    }

    const Game& game_;
    Batch batch_;
    Dice& dice_;
    std::vector<Move> replies_;
    float chance_at_start_ = 0.5F;  // the attacker's, by the last game
    detail::Expansion<AnyKey> expansion_;
    std::vector<Ply> line_;
    std::size_t plies_ = 0;
};

}  // namespace

void self_play(const Game& game, const Syllabus& syllabus, const Network& network, Dice& dice, std::size_t count,
               std::vector<Sample>& samples) {
    samples.clear();
    SelfPlay player(game, network, dice);
    while (samples.size() < count)
        syllabus.problem ? player.play_game(*syllabus.problem, samples)
                         : player.play_game(syllabus.random_games, samples);
    for (std::size_t i = 0; i < count; ++i) std::swap(samples[i], samples[i + dice.below(samples.size() - i)]);
    samples.resize(count);
}

}  // namespace zermelo::solvers
