#include "checkpoint/checkpoint.hpp"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include <bit>

#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {
namespace {

using detail::TableEntry;

// A limit of plies in the file: 0 for none that is known, 1 for any number of plies, and n + 1 for n.
std::uint64_t code_of_limit(std::optional<int> plies) {
    if (!plies) return 0;
    return plies == Question::unlimited ? 1 : *plies + 1;
}

std::optional<int> read_limit(proof::Reader& reader) {
    const auto code = static_cast<int>(reader.read(detail::max_plies + 1));
    if (code == 0) return std::nullopt;
    return code == 1 ? Question::unlimited : code - 1;
}

Question kind_of(Player attacker, const Task& task, const Search& search) {
    return {.attacker = attacker, .switches = search.switches(), .is_scored = task.goal == Goal::score};
}

// Walks from the root along legal moves, since a table's keys cannot be turned back into positions.
class Saver {
public:
    Saver(const Search& search, Question kind, Selectivity selectivity, proof::Writer& writer)
        : search_(search), game_(search.game()), kind_(kind), selectivity_(selectivity), writer_(writer) {}

    // Below an open position every answer is kept, however cheap: the search would need each of them again at once.
    bool write_children(const Position& position, bool is_open, int depth) {
        std::vector<Move> moves;
        game_.moves(position, moves);
        std::vector<std::uint64_t> elders;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const Position child = game_.play(position, moves[i]);
            if (game_.outcome(child)) continue;
            const AnyKey key = game_.knowledge().search_key(child, kind_);
            const std::optional<TableEntry> entry = search_.export_entry(key, kind_, depth + 1);
            if (!entry || (!is_open && entry->work < selectivity_.least_work)) continue;
            const std::uint64_t hash = hash_of(key, game_.knowledge().search_key_words(search_.switches()));
            if (std::ranges::count(elders, hash) != 0) continue;
            elders.push_back(hash);

            const bool is_worth_walking = entry->work >= selectivity_.least_work && depth < detail::max_plies;
            if (is_worth_walking && !is_first_visit(child, hash, depth)) continue;
            if (walked_.size() > selectivity_.most_walked) return false;
            writer_.write(i + 1);
            write_entry(*entry);
            if (!is_worth_walking) {
                writer_.write(0);
            } else if (!write_children(child, entry->numbered.has_value(), depth + 1)) {
                return false;
            }
        }
        writer_.write(0);
        return true;
    }

private:
    static std::uint64_t hash_of(const AnyKey& key, std::size_t words) {
        return XXH3_64bits(key.data(), words * sizeof key[0]);
    }

    // Symmetric positions share a key only in the opening, so there each may lead to work of its own. Two positions
    // with one hash would only lose some work.
    bool is_first_visit(const Position& position, std::uint64_t search_hash, int depth) {
        constexpr int opening_plies = 10;
        return walked_.insert(depth < opening_plies ? hash_of(game_.key(position), game_.key_words()) : search_hash)
            .second;
    }

    void write_entry(const TableEntry& entry) {
        writer_.write(entry.work);
        for (const std::optional<int> limit : {entry.wins_within, entry.fails_within, entry.numbered}) {
            writer_.write(code_of_limit(limit));
        }
        if (!entry.numbered) return;
        writer_.write(entry.numbers.proof);
        writer_.write(entry.numbers.disproof);
    }

    const Search& search_;
    const Game& game_;
    Question kind_;
    Selectivity selectivity_;
    proof::Writer& writer_;
    tsl::robin_set<std::uint64_t> walked_;
};

TableEntry read_entry(proof::Reader& reader) {
    TableEntry entry;
    entry.work = static_cast<int>(reader.read(64));
    for (std::optional<int>* limit : {&entry.wins_within, &entry.fails_within, &entry.numbered})
        *limit = read_limit(reader);
    if (!entry.numbered) return entry;
    for (ProofNumbers::Number* number : {&entry.numbers.proof, &entry.numbers.disproof}) {
        *number = static_cast<ProofNumbers::Number>(reader.read(ProofNumbers::largest));
    }
    if (entry.numbers.solved()) throw Error("a proof number is 0.");
    return entry;
}

void read_children(proof::Reader& reader, Search& search, const Position& position, Question kind, int depth) {
    const Game& game = search.game();
    std::vector<Move> moves;
    for (std::uint64_t last = 0, place = reader.read(UINT32_MAX); place != 0; place = reader.read(UINT32_MAX)) {
        if (moves.empty()) game.moves(position, moves);
        if (place <= std::exchange(last, place) || place > moves.size() || depth > detail::max_plies) {
            throw Error("it holds a move that this game does not allow.");
        }
        const Position child = game.play(position, moves[place - 1]);
        if (game.outcome(child)) throw Error("it goes on after the end of the game.");
        if (!search.import_entry(child, kind, read_entry(reader))) throw Error("it contradicts itself.");
        read_children(reader, search, child, kind, depth + 1);
    }
}

void check_task(proof::Reader& reader, const Task& task) {
    const auto require = [](bool holds, const std::string& difference) {
        if (!holds) throw Error(fmt::format("it is of {}. Ask the same as then, or name another file.", difference));
    };
    constexpr std::size_t most_text_bytes = std::size_t{4} << 20;
    const std::string game = reader.read_text(most_text_bytes);
    require(game == task.game, "another game, " + detail::quote(game));
    require(reader.read_text(most_text_bytes) == task.rule_file, "another game: the rule file has changed");
    const std::string rules_sample = reader.read_text(most_text_bytes);
    const std::string position = reader.read_text(most_text_bytes);
    const auto mover = static_cast<Player>(reader.read(1));
    require(position == task.position && mover == task.mover,
            fmt::format("another position, {} with {} to move", detail::quote(position), name(mover)));
    require(rules_sample == task.rules_sample, "another game: the plugin's rules have changed");
    const auto goal = static_cast<Goal>(reader.read(goal_kinds.size() - 1));
    require(goal == task.goal, fmt::format("another question, --goal {}", name(goal)));
}

}  // namespace

bool write_checkpoint(const Search& search, const Position& root, const Task& task, std::uint64_t nodes,
                      Selectivity selectivity, const proof::Writer::Sink& sink) {
    proof::Writer writer(sink, checkpoint_envelope);
    for (const std::string* text : {&task.game, &task.rule_file, &task.rules_sample, &task.position})
        writer.write_text(*text);
    writer.write(index(task.mover));
    writer.write(static_cast<std::uint64_t>(task.goal));
    writer.write(nodes >> 32);
    writer.write(nodes & UINT32_MAX);
    for (const Player attacker : {Player::x, Player::o}) {
        if (!Saver(search, kind_of(attacker, task, search), selectivity, writer).write_children(root, true, 0))
            return false;
    }
    writer.finish();
    return true;
}

// About one position in w takes w nodes or more, and a few times that many lie on the ways to them.
int work_worth_saving(std::uint64_t nodes, std::size_t most_walked) {
    return nodes <= most_walked / 2 ? 0 : 2 + static_cast<int>(std::bit_width(nodes / most_walked));
}

std::uint64_t read_checkpoint(std::string_view file, const Task& task, const Position& root, Search& search) {
    proof::Reader reader(file, checkpoint_envelope);
    check_task(reader, task);
    const std::uint64_t high = reader.read(UINT32_MAX);
    const std::uint64_t nodes = high << 32 | reader.read(UINT32_MAX);
    for (const Player attacker : {Player::x, Player::o})
        read_children(reader, search, root, kind_of(attacker, task, search), 0);
    reader.finish();
    return nodes;
}

}  // namespace zermelo::solvers
