#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace zermelo::cli {

const std::vector<Command>& commands();

// A command's name and operands, as a usage line shows them.
std::string usage_of(const Command& command);

// Those that every command takes.
Options common_options();

// Runs the command that `words` begin with, and returns the exit code.
int run_program(const std::vector<std::string>& words);

// The exit code of `work`, or that of what it throws, which is reported.
int run_guarded(const std::function<ExitCode()>& work);

}  // namespace zermelo::cli
