#pragma once

#include <string>
#include <vector>

namespace zermelo::cli {

// Runs the command that `words` begin with, and returns the exit code.
int run_program(const std::vector<std::string>& words);

}  // namespace zermelo::cli
