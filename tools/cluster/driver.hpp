#pragma once

#include "transport.hpp"

namespace zermelo::cluster {

// The program `python3 -m zermelo.cluster`. Returns its exit code.
int run_driver(const std::vector<std::string>& words, const Connect& connect);

}  // namespace zermelo::cluster
