#include "zermelo/detail/load_plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "plugin/plugin_game.hpp"
#include "plugin/reply.hpp"
#include "plugin/shared_library.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

void check_range(std::int64_t number, std::int64_t least, std::int64_t most, std::string_view what) {
    if (number < least || number > most) {
        throw Error(fmt::format("{} is {}, but must be from {} to {}.", what, number, least, most));
    }
}

About about_of(const zermelo_about& view) {
    About about{text_or_empty(view.name), text_or_empty(view.summary)};
    for (const zermelo_parameter& given : std::span(view.parameters, view.parameter_count)) {
        check_range(given.type, ZERMELO_NUMBER, ZERMELO_BOARD, "the type of a parameter of " + about.name);
        about.parameters.push_back({static_cast<Parameter::Type>(given.type), text_or_empty(given.name),
                                    text_or_empty(given.summary), text_or_empty(given.fallback), given.least,
                                    given.most});
        for (const char* choice : std::span(given.choices, given.choice_count)) {
            about.parameters.back().choices.push_back(text_or_empty(choice));
        }
    }
    return about;
}

std::vector<Technique> read_techniques(const zermelo_game& table, std::uint32_t abi, const std::string& game) {
    check_range(static_cast<std::int64_t>(table.technique_count), 0, ZERMELO_MOST_TECHNIQUES,
                "the number of techniques of " + game);
    std::vector<Technique> techniques;
    for (const zermelo_technique& given : std::span(table.techniques, table.technique_count)) {
        const std::string name = text_or_empty(given.name);
        check_name(name, "technique");
        if (name == "all" || name != lower_case(name) || std::ranges::count(techniques, name, &Technique::name) != 0) {
            throw Error(
                fmt::format("{} cannot have a technique named {}. Each needs a name of its own, in lower "
                            "case, and not \"all\".",
                            game, quote(name)));
        }
        // An older table ends before the later hooks.
        const unsigned hooks = abi >= 5 ? given.hooks : given.hooks % (abi >= 2 ? score_bounds_hook : features_hook);
        techniques.push_back({given.name, given.summary != nullptr ? given.summary : "", hooks});
        if ((hooks & features_hook) != 0) {
            if (table.features == nullptr) throw Error(fmt::format("{} lacks the features of {}.", game, name));
            check_range(table.feature_words, 1, ZERMELO_MOST_FEATURE_WORDS, "feature_words of " + game);
        }
        if ((hooks & (search_key_hook | image_hook)) != 0 && table.search_key == nullptr)
            throw Error(fmt::format("{} lacks the search_key of {}.", game, name));
        if ((hooks & search_key_hook) != 0)
            check_range(table.search_key_words, 1, ZERMELO_MOST_KEY_WORDS, "search_key_words of " + game);
    }
    return techniques;
}

template <class... Functions>
void check_present(const std::string& name, Functions... functions) {
    if (!(functions && ...)) throw Error(fmt::format("the table of {} lacks a function.", name));
}

// An older table ends sooner, and what it lacks is null.
zermelo_game completed(const zermelo_game* given, std::uint32_t abi) {
    constexpr std::array<std::size_t, ZERMELO_ABI> sizes{
        offsetof(zermelo_game, feature_words), offsetof(zermelo_game, evaluate), offsetof(zermelo_game, symmetries),
        offsetof(zermelo_game, declare), sizeof(zermelo_game)};
    zermelo_game table{};
    std::memcpy(&table, given, sizes[abi - 1]);
    return table;
}

GameKind game_kind_of(const zermelo_game& table, std::uint32_t abi, const std::string& path, BoardServices services) {
    GameKind kind{about_of(table.about), nullptr, {}, path};
    check_range(table.state_bytes, 1, ZERMELO_MOST_STATE_BYTES, "state_bytes of " + kind.name);
    check_range(table.key_words, 1, ZERMELO_MOST_KEY_WORDS, "key_words of " + kind.name);
    check_present(kind.name, table.make, table.destroy, table.start, table.to_move, table.outcome, table.moves,
                  table.play, table.key, table.write_move, table.write_position, table.read_position);
    if (table.symmetries != nullptr) check_present(kind.name, table.image);
    if (table.rank != nullptr) check_present(kind.name, table.layers, table.unrank, table.expand_rank);
    kind.techniques = read_techniques(table, abi, kind.name);
    kind.make = [table, kind, services](const Spec& spec) { return make_plugin_game(table, kind, spec, services); };
    return kind;
}

Board make_board(const zermelo_topology& table, const Spec& spec) {
    std::optional<Board> board;
    Reply reply;
    reply.board_wanted = &board;
    table.make(SpecView(spec).get(), spec.integer("k"), most_cells, &reply);
    if (reply.failure || !board) {
        throw Error(fmt::format("{}: {}", spec.text(), reply.failure.value_or("the plugin gave no board.")));
    }
    return checked_board(std::move(*board), spec.text());
}

TopologyKind topology_kind_of(const zermelo_topology& table, const std::string& path) {
    TopologyKind kind{about_of(table.about), [&table](const Spec& spec) { return make_board(table, spec); }, {}, path};
    check_present(kind.name, table.make);
    if (std::ranges::count(kind.parameters, Parameter::Type::board, &Parameter::type) != 0) {
        throw Error(fmt::format("{} is a topology, and only a game can take a board.", kind.name));
    }
    if (std::ranges::count(kind.parameters, "k", &Parameter::name) == 0) kind.parameters.push_back(line_length());
    const Parameter::Type type = std::ranges::find(kind.parameters, "k", &Parameter::name)->type;
    if (type != Parameter::Type::number && type != Parameter::Type::size) {
        throw Error(fmt::format("{}'s k is the length of a line, so it must be a number.", kind.name));
    }
    return kind;
}

}  // namespace

PluginEntry open_plugin(const std::string& path) {
    void* entry = load_symbol(path, "zermelo_plugin_entry");
    if (entry == nullptr) {
        throw Error("it is not a plugin: it has no zermelo_plugin_entry. Write ZERMELO_PLUGIN(...) in its source.");
    }
    return reinterpret_cast<PluginEntry>(entry);
}

Plugin load_plugin(PluginEntry entry, const std::string& path, BoardServices services) {
    Reply reply;
    const zermelo_plugin* table = entry(&reply);
    if (reply.failure || table == nullptr) throw Error(reply.failure.value_or("its entry gave no table."));
    if (table->abi > ZERMELO_ABI) {
        throw Error(
            fmt::format("it was built for ABI {}, which is newer than this Zermelo's ABI {}. Update Zermelo, "
                        "or build the plugin against this one.",
                        table->abi, ZERMELO_ABI));
    }
    check_range(table->abi, 1, ZERMELO_ABI, "its ABI");

    Plugin plugin;
    for (const zermelo_game* game : std::span(table->games, table->game_count)) {
        plugin.games.push_back(game_kind_of(completed(game, table->abi), table->abi, path, services));
    }
    for (const zermelo_topology* topology : std::span(table->topologies, table->topology_count)) {
        plugin.topologies.push_back(topology_kind_of(*topology, path));
    }
    return plugin;
}

}  // namespace zermelo::detail
