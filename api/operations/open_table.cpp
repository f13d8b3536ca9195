#include "operations/open_table.hpp"

#include <fmt/format.h>

#include <fstream>

#include "graph/census.hpp"
#include "operations/open_proof.hpp"
#include "operations/operations.hpp"
#include "operations/stored_work.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

OpenTable with_game(SharedSetup setup, tablebase::TableFile file) {
    const Game& game = *setup->game;
    const tablebase::Header& header = file.header;
    const Position start = position_of(header.subject, game);
    solvers::Classes classes(game, start, header.is_ranked);
    if ((classes.ranking() != nullptr) != header.is_ranked || classes.key_words() != header.key_words ||
        sample_of_rules(*setup, start) + sample_of_keys(classes, start) != header.sample) {
        throw proof::Rejection(
            fmt::format("the table {} was made with other rules, keys or ranks than {} has now. Tabulate it again.",
                        detail::quote(file.records->path().string()), game.spec()));
    }
    return {std::move(setup),
            std::make_shared<solvers::Tablebase>(solvers::Tablebase{std::move(file), start, start, true})};
}

}  // namespace

std::size_t OpenTable::memory_left(std::size_t memory_cap) const {
    constexpr std::size_t bytes_per_block = 128;
    return memory_for_checker(memory_cap, setup->recipe.memory + table->file.extents.size() * bytes_per_block);
}

bool is_table(const std::filesystem::path& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) return false;
    std::string opening(tablebase::table_envelope.magic.size(), '\0');
    std::ifstream(path, std::ios::binary).read(opening.data(), std::ssize(opening));
    return opening == tablebase::table_envelope.magic;
}

OpenTable open_table(const catalog::Catalog& catalog, const std::filesystem::path& path, std::size_t memory_cap,
                     const std::optional<std::string>& game) {
    SharedSetup setup = game ? catalog.open(*game, memory_cap) : nullptr;
    try {
        tablebase::TableFile file = tablebase::TableFile::open(path);
        const proof::Header& subject = file.header.subject;
        detail::Recipe recipe = recipe_of(subject, catalog.registry(), memory_cap);
        if (setup && !is_same_game(setup->recipe, recipe)) {
            throw Error(fmt::format("it is about another game: {}{}, and not {}.", subject.game,
                                    subject.game == setup->game->spec() ? " as that file was then" : "",
                                    setup->game->spec()));
        }
        if (!setup) setup = std::make_shared<catalog::Setup>(catalog.registry(), std::move(recipe));
        return with_game(std::move(setup), std::move(file));
    } catch (const proof::Rejection&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot open the table {}: {}", detail::quote(path.string()), error.what()));
    }
}

std::size_t memory_beside_positions(const OpenTable& open, std::size_t memory_cap) {
    const std::size_t needed =
        solvers::EntryPositions::bytes_for(open.game(), *open.table) + detail::least_search_memory;
    const std::size_t left = open.memory_left(memory_cap);
    if (needed <= left) return left - needed + detail::least_search_memory;
    throw TooLarge(fmt::format("the table's positions do not fit in the memory cap. Give --memory {}M or more.",
                               ((memory_cap - left + needed) >> 20) + 1));
}

solvers::EntryPositions positions_of(const OpenTable& open, std::size_t memory, solvers::Budget& budget) {
    solvers::TableReader reader(open.game(), open.table, memory / 2);
    return {reader, budget};
}

Tabulation stored_summary_of(const OpenTable& open) {
    const tablebase::Tally& tally = open.table->file.tally;
    const proof::Header& subject = open.table->file.header.subject;
    solvers::TableReader reader(open.game(), open.table, 0);
    const tablebase::Value value = tablebase::value_of(reader.find_child(open.table->start).code, subject.mover);

    Tabulation summary;
    static_cast<Subject&>(summary) = {open.game().spec(), subject.position, subject.mover, ""};
    summary.result = value.outcome;
    summary.possible = {value.outcome};
    if (value.outcome != Outcome::draw) summary.plies = value.plies;
    summary.positions = tally.positions();
    summary.positions_up_to_symmetry = tally.entries;
    summary.symmetries_known = reader.classes().symmetry() != nullptr;
    for (const Outcome outcome : solvers::Proved::every_outcome)
        summary.outcomes[outcome] = tally.outcomes[static_cast<std::size_t>(outcome)];
    summary.longest = tally.longest;
    return summary;
}

Tabulation summary_of(const OpenTable& open, std::size_t memory) {
    Tabulation summary = stored_summary_of(open);
    if (solvers::Classes(open.game(), open.table->origin, false).has_whole_group()) return summary;
    try {
        solvers::Budget budget;
        solvers::Traversal traversal(open.game(), open.table->start, budget);
        summary.positions_up_to_symmetry = solvers::take_census(traversal, memory).classes;
    } catch (const solvers::Stopped&) {
        summary.symmetries_known = false;
    }
    return summary;
}

}  // namespace zermelo::api
