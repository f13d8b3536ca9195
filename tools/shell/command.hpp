#pragma once

#include "console.hpp"
#include "text/form.hpp"

// What every front end with a command line needs of its shell: words in, and an exit code out.
namespace zermelo::shell {

using api::Json;

enum class ExitCode { answered = 0, check_failed = 1, bad_input = 2, stopped = 3 };

// The one of the two that says most: bad input, then a failed check, then a stop.
ExitCode gravest(ExitCode one, ExitCode other);

// What a command runs with.
struct Call {
    Json given;                         // the options, for a Form
    std::vector<std::string> operands;  // the words that follow no option
    std::vector<std::string> plugins;
    std::shared_ptr<const catalog::Catalog> catalog;

    bool wants_json() const { return given.contains("json"); }
    // Prints one result at once, in the form that was asked for. `page` ends its own lines.
    void report(const Json& json, std::string_view page) const;
};

struct Command {
    std::string_view name;
    std::string_view summary;
    const api::OptionList& (*options)();
    std::function<ExitCode(const Call&)> run;  // throws Error on bad input
    std::string_view examples;
    std::string_view operands = {};  // as a usage line shows them
};

// The command's own, and then those of the shell: --json and --help.
api::OptionList all_options(const Command& command);

// Reads the words that follow the command's name, and runs it or prints its help. `program` is all that comes before.
ExitCode run_command(std::string_view program, const Command& command, const std::vector<std::string>& words);

// The exit code of `work`, or that of what it throws, which is reported.
int run_guarded(const std::function<ExitCode()>& work);

// cmake/WriteCommit.cmake defines it.
const char* built_commit();

}  // namespace zermelo::shell
