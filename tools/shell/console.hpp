#pragma once

#include <exception>
#include <stop_token>
#include <string_view>

#include "zermelo/solve.hpp"

// Results go to stdout and messages to stderr, with control characters escaped. It serves one thread.
namespace zermelo::shell {

// Ends a stream of results whose reader has gone, as `| head` does. It is no error.
class ReaderGone : public std::exception {};

// Results wait in a buffer for the next flush or progress. Both throw Error if the disk is full. If nobody
// reads them, the command still goes on to its exit code: so a failed check wins over a closed pipe.
void write(std::string_view text);
void flush();
// Throws ReaderGone.
void require_reader();

// A line on stderr: as it is, or after the program's name.
void tell(std::string_view line);
void complain(std::string_view message);

// On a terminal, a search that has run for a second gets a line on stderr that rewrites itself, and leaves no trace.
void show_progress(const Progress& progress);

// From now on SIGINT and SIGTERM request a stop of `interrupt()`, and do not end the program.
void catch_interrupts();
std::stop_token interrupt();

}  // namespace zermelo::shell
