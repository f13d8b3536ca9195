#pragma once

#include "command.hpp"

// The operations as commands.
namespace zermelo::cli {

std::vector<shell::Command> commands();
shell::Command play_command();

}  // namespace zermelo::cli
