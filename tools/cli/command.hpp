#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "zermelo/detail/registry.hpp"

namespace zermelo::cli {

enum class ExitCode { answered = 0, check_failed = 1, bad_input = 2, stopped = 3 };

// How an experiment runs a command. The command then gives exactly one report, and no message.
struct Trial {
    bool is_rehearsal = false;               // the command reads all its input, but spends no node and writes no file
    std::optional<std::string> batch_entry;  // the one line of --batch to answer
};

// What a command runs with.
struct Invocation {
    const Arguments& arguments;
    const detail::Registry& registry;
    const Console& console;
    std::optional<Trial> trial = std::nullopt;
    const std::atomic<bool>* host_interrupt = nullptr;  // of a program that handles the signals itself

    // The flag that stops the work. Unless there is a host, SIGINT and SIGTERM set it from now on.
    const std::atomic<bool>* interrupt() const {
        return host_interrupt != nullptr ? host_interrupt : &catch_interrupts();
    }
};

// A command's JSON fields as an experiment treats them, but for game, position, to_move, stopped and seconds. A nested
// one is named by its path. A command without any cannot be a run.
struct Fields {
    std::vector<std::string> answers = {};    // equal in every release, on any number of threads
    std::vector<std::string> signature = {};  // equal on one thread, until the search is changed
    std::vector<std::string> tabled = {};     // those that a report shows
    std::vector<std::string> measured = {};   // recorded, and never compared
};

struct Command {
    std::string_view name;
    std::string_view summary;
    Options options;  // but for those that all commands have
    std::string_view examples;
    ExitCode (*run)(const Invocation&);  // throws Error on bad input
    Fields fields = {};
    std::vector<std::string> actions = {};  // if it has any, its operands are one of these and then TOML files
    bool takes_file = false;                // as its operand
};

// One file each, under commands/.
Command solve_command();
Command analyze_command();
Command play_command();
Command tree_command();
Command serve_command();
Command verify_command();
Command lines_command();
Command count_command();
Command info_command();
Command check_game_command();
Command experiment_command();
Command train_command();
Command list_command();

}  // namespace zermelo::cli
