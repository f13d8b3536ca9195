#include "program.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "experiment/experiment_command.hpp"
#include "explorer/serve_command.hpp"

namespace zermelo {
namespace {

std::string overview() {
    std::string text = "Zermelo solves games.\n\nUsage: zermelo COMMAND [OPTIONS]\n\nCommands:\n";
    for (const shell::Command& command : all_commands())
        text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    return text +
           "\nExamples:\n  zermelo solve --game torus3 --solver pns\n  zermelo solve --help\n  zermelo --version\n";
}

}  // namespace

std::vector<shell::Command> all_commands() {
    std::vector<shell::Command> commands = cli::commands();
    commands.insert(commands.end(), {explorer::serve_command(), experiment::experiment_command()});
    return commands;
}

int run_program(std::vector<std::string> words) {
    return shell::run_guarded([&] {
        if (words.empty()) throw Error("no command was given.\n\n" + overview());
        const bool asks_for_help = words.front() == "help" || words.front() == "--help" || words.front() == "-h";
        if (words.back() == "--version" || (asks_for_help && words.size() == 1)) {
            shell::write(words.back() == "--version" ? "zermelo " ZERMELO_VERSION "\n" : overview());
            return shell::ExitCode::answered;
        }
        if (asks_for_help) words = {words[1], "--help"};
        const std::vector<shell::Command> commands = all_commands();
        const shell::Command& command = commands[detail::choose(words.front(), detail::names_of(commands), "command")];
        return run_command(fmt::format("zermelo {}", command.name), command, {words.begin() + 1, words.end()});
    });
}

}  // namespace zermelo
