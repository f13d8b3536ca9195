#include "catalog/setup.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/stat.h>

#include "catalog/cell_networks.hpp"
#include "line/rule_file.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/detail/toml_file.hpp"

namespace zermelo::catalog {
namespace {

std::mutex shared_mutex;
[[maybe_unused]] const int at_fork =
    pthread_atfork([] { shared_mutex.lock(); }, [] { shared_mutex.unlock(); }, [] { shared_mutex.unlock(); });

// The program's own classes.
std::vector<detail::PluginEntry> own_entries;

std::vector<detail::PluginEntry> own_plugins() {
    const std::scoped_lock lock(shared_mutex);
    return own_entries;
}

std::string text_of_rule_file(const std::filesystem::path& path) {
    return detail::read_text_file(path, detail::TomlFile::most_mebibytes);
}

}  // namespace

std::mutex& catalog_mutex() { return shared_mutex; }

Setup::Setup(const detail::Registry& registry, detail::Recipe read, const std::filesystem::path& folder)
    : recipe(std::move(read)),
      game(recipe.make()),
      network(solvers::with_guidance(*game, {}).network),
      guides(guides_of(*game)),
      techniques(detail::names_of(solvers::solver_techniques)) {
    if (!recipe.rule_file.empty()) rule_file = folder / recipe.files.back();
    for (const detail::GameKind& kind : registry.games()) {
        for (const Technique& technique : kind.techniques) {
            if (std::ranges::count(techniques, technique.name) == 0) techniques.emplace_back(technique.name);
        }
    }
    techniques.emplace_back("all");
}

Catalog::Catalog(const std::vector<std::string>& plugins, std::size_t games_kept, std::filesystem::path folder)
    : folder_(std::move(folder)), registry_(make_registry(plugins, own_plugins())), setups_(games_kept) {
    registry_.read_rule_files_by([from = folder_](const std::string& path, std::size_t cap) {
        return games::parse_rule_file(path, text_of_rule_file(from / path), cap);
    });
}

std::shared_ptr<const Setup> Catalog::open(const std::string& spec, std::size_t memory_cap) const {
    std::shared_ptr<const Setup> kept = setups_.find(spec);
    const auto still_serves = [&] {
        return detail::fits_in_cap(kept->recipe.memory, memory_cap) &&
               text_of_rule_file(kept->rule_file) == kept->recipe.rule_file;
    };
    if (kept && (kept->rule_file.empty() || still_serves())) return kept;
    return setups_.add(spec, std::make_shared<Setup>(registry_, registry_.read_recipe(spec, memory_cap), folder_));
}

std::shared_ptr<const Catalog> catalog_of(const std::vector<std::string>& plugins) {
    constexpr std::size_t catalogs_kept = 4;
    constexpr std::size_t games_kept = 16;
    // It is never freed, since the statics of a plugin may be gone before it.
    static auto& catalogs = *new Recent<Catalog>(catalogs_kept);
    std::string key = std::to_string(own_plugins().size());
    for (const std::string& file : plugins) {
        struct stat status {};
        stat(file.c_str(), &status);
        key += fmt::format("{}{} {} {} {} {}.{}", '\0', file, status.st_dev, status.st_ino, status.st_size,
                           status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    const std::shared_ptr<const Catalog> kept = catalogs.find(key);
    return kept ? kept : catalogs.add(key, std::make_shared<Catalog>(plugins, games_kept));
}

void add_own_plugin(detail::PluginEntry entry) {
    const std::scoped_lock lock(shared_mutex);
    if (std::ranges::count(own_entries, entry) != 0) return;
    std::vector<detail::PluginEntry> more = own_entries;
    more.push_back(entry);
    make_registry({}, more);
    own_entries = more;
}

}  // namespace zermelo::catalog
