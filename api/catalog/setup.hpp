#pragma once

#include <filesystem>
#include <list>
#include <mutex>

#include "catalog/catalog.hpp"
#include "retrograde/retrograde.hpp"
#include "zermelo/detail/lazy.hpp"

// From a spec to a game that is ready to be searched. That can take far longer than a small search, so it is kept.
namespace zermelo::catalog {

struct Setup {
    // `folder` is where the path of a rule file begins.
    Setup(const detail::Registry& registry, detail::Recipe read, const std::filesystem::path& folder = {});

    bool has_cycles() const {
        return has_cycles_.get([this] { return solvers::has_cycles(*game); });
    }

    detail::Recipe recipe;
    std::unique_ptr<const Game> game;
    std::shared_ptr<const solvers::Network> network;    // of the weights that the game ships
    std::shared_ptr<const solvers::MoveGuides> guides;  // of a line game, with the built-in weights
    std::filesystem::path rule_file;                    // where the recipe's was read
    std::vector<std::string> techniques;  // all that `without` may name: any game's, so that one list serves a sweep

private:
    detail::Lazy<bool> has_cycles_;
};

// Guards all that catalogs keep between calls. It is held across a fork, so that no child inherits it locked.
std::mutex& catalog_mutex();

// The values that were asked for last, by key. Many threads may use it.
template <class Value>
class Recent {
public:
    explicit Recent(std::size_t most) : most_(most) {}

    std::shared_ptr<const Value> find(const std::string& key) {
        const std::scoped_lock lock(catalog_mutex());
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, found);
        return found->second;
    }

    std::shared_ptr<const Value> add(const std::string& key, std::shared_ptr<const Value> value) {
        const std::scoped_lock lock(catalog_mutex());
        entries_.emplace_front(key, value);
        if (entries_.size() > most_) entries_.pop_back();
        return value;
    }

private:
    using Entry = std::pair<std::string, std::shared_ptr<const Value>>;

    std::size_t most_;
    std::list<Entry> entries_;  // the latest first
};

// The built-in games, the program's own, and those of some plugins. All of it throws Error.
class Catalog {
public:
    // The paths of rule files begin at `folder`.
    Catalog(const std::vector<std::string>& plugins, std::size_t games_kept, std::filesystem::path folder = {});

    // Offers one more game, before the first is opened.
    void add(detail::GameKind kind) { registry_.add(std::move(kind)); }

    const detail::Registry& registry() const { return registry_; }
    // A rule file is read every time, but set up again only if it has changed.
    std::shared_ptr<const Setup> open(const std::string& spec, std::size_t memory_cap) const;

private:
    std::filesystem::path folder_;
    detail::Registry registry_;
    mutable Recent<Setup> setups_;
};

// The same one again, while the files have not changed.
std::shared_ptr<const Catalog> catalog_of(const std::vector<std::string>& plugins);

// Offers the classes behind `entry` in every catalog that is made from now on. Throws Error if a name is taken.
void add_own_plugin(detail::PluginEntry entry);

}  // namespace zermelo::catalog
