#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What the benchmark keeps in files of their own.
namespace zermelo::benchmark {

// Prints how long the explorer's server takes for a click, and its time and memory under twenty clients.
void run_explorer();

// Prints what one call of the library takes. python_call.py reads it.
void run_call();

// Solves each example game as a plugin and with its rules compiled into the solvers, and prints both times.
void run_plugins();

// Prints what a look-up in an open table takes: cold, where its block is read and decompressed, and warm.
void time_look_ups(const std::string& file, const std::vector<std::string>& plugins);

// The specs of the boards that are slowest to set up. Those that are rule files are written into `folder`.
std::vector<std::string> largest_boards(const std::filesystem::path& folder);

}  // namespace zermelo::benchmark
