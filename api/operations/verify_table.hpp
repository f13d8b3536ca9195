#pragma once

#include "operations/operations.hpp"

namespace zermelo::api {

// Checks the table `verified.file` on all cores, and fills in the rest. Throws Rejection, TooLarge or Error.
void check_table(const catalog::Catalog& catalog, const VerifyOptions& options, Verified& verified);

}  // namespace zermelo::api
