#pragma once

#include <map>
#include <optional>

#include "experiment.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::experiment {

// The rows in a folder's results.jsonl. All else there is made from them.
class Record {
public:
    enum class Access { read, write };

    // The `runs` must outlive it. Throws Error if the file is damaged or of a newer format, or if another process is
    // writing there.
    Record(std::filesystem::path folder, Access access, const std::vector<Run>& runs);

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path path() const { return folder_ / "results.jsonl"; }
    bool exists() const { return std::filesystem::exists(path()); }

    // Null if the run has no row. It has other options than the run if it has met a limit that is now higher.
    const Json* find(const Run& run) const;
    // The rows that belong to none of the runs.
    std::vector<const Json*> strays() const;

    // The row is on the disk when this returns. It takes the place of its run's earlier one.
    void add(const Json& row);
    void replace_all(const std::vector<Json>& rows);

private:
    std::vector<Json> read();
    void remember(const std::string& identity, Json row);
    void take(const std::vector<Json>& rows);

    std::filesystem::path folder_;
    const std::vector<Run>& runs_;
    std::optional<detail::FileLock> lock_;
    std::vector<Json> rows_;
    std::map<std::string, std::size_t> places_;  // by identity
    bool ends_in_mid_line_ = false;
};

}  // namespace zermelo::experiment
