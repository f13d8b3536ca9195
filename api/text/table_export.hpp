#pragma once

#include "catalog/setup.hpp"
#include "zermelo/zermelo.hpp"

namespace zermelo::api {

// Writes the rows of a table as CSV or as numpy's arrays, by the ending of `options.out`. If that is "-", `stream` gets
// the CSV. A file is written only once it is whole. Throws Error.
Export export_table(const catalog::Catalog& catalog, const std::filesystem::path& path, const ExportOptions& options,
                    const std::function<void(std::string_view)>& stream = nullptr);

}  // namespace zermelo::api
