#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "search/search.hpp"

namespace zermelo::cli {
namespace {

using Type = Parameter::Type;

Json describe(const Parameter& parameter) {
    Json json{{"name", parameter.name}, {"summary", parameter.summary}, {"default", parameter.fallback}};
    if (parameter.type == Type::choice) json["choices"] = parameter.choices;
    if (parameter.type == Type::number || parameter.type == Type::size) {
        json.update({{"least", parameter.least}, {"most", parameter.most}});
    }
    return json;
}

std::string say_values(const Parameter& parameter) {
    switch (parameter.type) {
        case Type::choice: return fmt::format("{}", fmt::join(parameter.choices, ", "));
        case Type::text: return "text";
        case Type::board: return "a topology or a rule file";
        default: return fmt::format("{} to {}", parameter.least, parameter.most);
    }
}

// The same list as JSON and as text, built side by side.
class Catalogue {
public:
    const Json& json() const { return json_; }
    const std::string& text() const { return text_; }

    void begin_section(const char* field, std::string_view heading) {
        section_ = field;
        json_[field] = Json::array();
        text_ += fmt::format("{}{}\n", text_.empty() ? "" : "\n", heading);
        explained_.clear();
    }

    Json& add(std::string_view name, std::string_view summary) {
        text_ += fmt::format("  {:<22} {}\n", name, summary);
        return json_[section_].emplace_back(Json{{"name", name}, {"summary", summary}, {"parameters", Json::array()}});
    }

    // Most kinds share their parameters, which the text then explains only once.
    template <class Product>
    void add(const detail::Kind<Product>& kind) {
        Json& entry = add(kind.name, kind.summary);
        entry["plugin"] = kind.plugin.empty() ? Json() : Json(kind.plugin);
        std::vector<std::string> settings;
        std::vector<std::string> meanings;
        for (const Parameter& parameter : kind.parameters) {
            entry["parameters"].push_back(describe(parameter));
            settings.push_back(parameter.name + "=" + parameter.fallback);
            meanings.push_back(fmt::format("{} ({})", parameter.summary, say_values(parameter)));
        }
        if (!kind.plugin.empty()) text_ += fmt::format("{:25}from {}\n", "", kind.plugin);
        if (settings.empty()) return;
        if (kind.plugin.empty() && std::ranges::count(explained_, meanings) != 0) {
            text_ += fmt::format("    {}\n", fmt::join(settings, ","));
            return;
        }
        for (std::size_t i = 0; i < settings.size(); ++i)
            text_ += fmt::format("    {:<20} {}\n", settings[i], meanings[i]);
        explained_.push_back(meanings);
    }

    void add(const Technique& technique, const std::vector<std::string>& games) {
        add(technique.name, technique.summary)["games"] = games.empty() ? Json() : Json(games);
    }

    void add_note(std::string_view note) { text_ += fmt::format(" {}\n", note); }

private:
    Json json_;
    std::string text_;
    std::string section_;
    std::vector<std::vector<std::string>> explained_;
};

// Games that share their rules share one list of techniques, which is shown once.
void add_techniques(Catalogue& catalogue, const std::vector<detail::GameKind>& games) {
    for (const detail::GameKind& game : games) {
        std::vector<std::string> sharers;
        for (const detail::GameKind& other : games) {
            if (other.techniques == game.techniques) sharers.push_back(other.name);
        }
        if (sharers.front() != game.name || game.techniques.empty()) continue;
        catalogue.add_note(fmt::format("In {}:", fmt::join(sharers, ", ")));
        for (const Technique& technique : game.techniques) catalogue.add(technique, sharers);
    }
    catalogue.add_note("In the solvers:");
    for (const Technique& technique : solvers::solver_techniques) catalogue.add(technique, {});
}

ExitCode run_list(const Invocation& call) {
    Catalogue catalogue;
    catalogue.begin_section(
        "games", "Games (--game NAME:KEY=VALUE,... or --game FILE.toml; a number after a name sets its sizes)");
    for (const detail::GameKind& game : call.registry.games()) catalogue.add(game);
    catalogue.begin_section("topologies",
                            "Topologies (the board of the game of that name, and of any game with board=)");
    for (const detail::TopologyKind& topology : call.registry.topologies()) catalogue.add(topology);
    catalogue.begin_section("solvers", "Solvers (--solver NAME; by default the fastest for the game)");
    for (const auto& solver : solvers::solver_kinds) catalogue.add(solver.name, solver.summary);
    catalogue.begin_section("techniques", "Techniques (--without NAME,... or --without all)");
    add_techniques(catalogue, call.registry.games());
    call.console.report(catalogue.json(), catalogue.text());
    return ExitCode::answered;
}

}  // namespace

Command list_command() {
    return {"list",
            "show the games, topologies, solvers and techniques",
            {},
            "  zermelo list\n  zermelo list --plugin nim.so --json\n",
            run_list};
}

}  // namespace zermelo::cli
