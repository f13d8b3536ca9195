#pragma once

#include "command.hpp"

namespace zermelo::experiment {

shell::Command experiment_command();

}  // namespace zermelo::experiment
