#pragma once

namespace zermelo::benchmark {

// Prints how long the explorer's server takes for a click, and its time and memory under twenty clients.
void run_explorer();

}  // namespace zermelo::benchmark
