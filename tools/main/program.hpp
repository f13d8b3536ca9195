#pragma once

#include <string>
#include <vector>

namespace zermelo {

namespace shell {
struct Command;
}

// The program `zermelo` holds three front ends, which meet only here.
std::vector<shell::Command> all_commands();

// Runs the command that `words` begin with, and returns the exit code.
int run_program(std::vector<std::string> words);

}  // namespace zermelo
