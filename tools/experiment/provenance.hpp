#pragma once

#include "experiment/experiment.hpp"

namespace zermelo::experiment {

// This program and this machine: version, commit, compiler, build, processor and cores.
Json describe_origin();

}  // namespace zermelo::experiment
