#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "search/search.hpp"

namespace zermelo::cli {
namespace {

// The same list as JSON and as text, built side by side.
class Catalogue {
public:
    const Json& json() const { return json_; }
    const std::string& text() const { return text_; }

    void begin_section(const char* field, std::string_view heading) {
        section_ = field;
        json_[field] = Json::array();
        text_ += fmt::format("{}{}\n", text_.empty() ? "" : "\n", heading);
    }

    Json& add(std::string_view name, std::string_view summary) {
        text_ += fmt::format("  {:<23}{}\n", name, summary);
        return json_[section_].emplace_back(Json{{"name", name}, {"summary", summary}, {"parameters", Json::array()}});
    }

    template <class Product>
    void add(const detail::Kind<Product>& kind) {
        Json& parameters = add(kind.name, kind.summary)["parameters"];
        for (const Parameter& parameter : kind.parameters) parameters.push_back(describe(parameter));
    }

    void add(const Technique& technique, const std::vector<std::string>& games) {
        const std::string scope = games.empty() ? "" : fmt::format("{}: ", fmt::join(games, ", "));
        Json& entry = add(technique.name, scope + std::string(technique.summary));
        entry["summary"] = technique.summary;
        entry["games"] = games.empty() ? Json() : Json(games);
    }

private:
    Json describe(const Parameter& parameter) {
        Json json{{"name", parameter.name}, {"summary", parameter.summary}, {"default", parameter.fallback}};
        std::string values = fmt::format("{}", fmt::join(parameter.choices, ", "));
        if (parameter.choices.empty()) {
            json.update({{"least", parameter.least}, {"most", parameter.most}});
            values = fmt::format("{} to {}", parameter.least, parameter.most);
        } else {
            json["choices"] = parameter.choices;
        }
        text_ +=
            fmt::format("    {:<21}{} ({})\n", parameter.name + "=" + parameter.fallback, parameter.summary, values);
        return json;
    }

    Json json_;
    std::string text_;
    std::string section_;
};

// Games that share their rules share one list of techniques, which is shown once.
void add_techniques(Catalogue& catalogue, const std::vector<detail::GameKind>& games) {
    for (const detail::GameKind& game : games) {
        std::vector<std::string> sharers;
        for (const detail::GameKind& other : games) {
            if (other.techniques.data() == game.techniques.data()) sharers.push_back(other.name);
        }
        if (sharers.front() != game.name) continue;
        for (const Technique& technique : game.techniques) catalogue.add(technique, sharers);
    }
    for (const Technique& technique : solvers::solver_techniques) catalogue.add(technique, {});
}

ExitCode run_list(const Invocation& call) {
    Catalogue catalogue;
    catalogue.begin_section("games", "Games (--game NAME:KEY=VALUE,...; a number after the name sets w, h and k)");
    for (const detail::GameKind& game : call.registry.games()) catalogue.add(game);
    catalogue.begin_section("topologies", "Topologies (each is the board of the game of its name)");
    for (const detail::TopologyKind& topology : call.registry.topologies()) catalogue.add(topology);
    catalogue.begin_section("solvers", "Solvers (--solver NAME; by default the fastest for the game)");
    for (const solvers::SolverKind& solver : solvers::solver_kinds) catalogue.add(solver.name, solver.summary);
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
            "  zermelo list\n  zermelo list --json\n",
            run_list};
}

}  // namespace zermelo::cli
