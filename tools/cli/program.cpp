#include "cli/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <new>

#include "cli/plugins.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

Options all_options(const Command& command) { return join({command.options, common_options()}); }

std::string overview() {
    std::string text = "Zermelo solves games.\n\nUsage: zermelo COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands()) text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    return text +
           "\nExamples:\n  zermelo solve --game torus3 --solver pns\n  zermelo solve --help\n  zermelo --version\n";
}

std::string help(const Command& command) {
    return fmt::format("zermelo {}: {}\n\nUsage: zermelo {} [OPTIONS]\n\nOptions:\n{}\nExamples:\n{}", command.name,
                       command.summary, usage_of(command), describe(all_options(command)), command.examples);
}

ExitCode print(std::string_view text) {
    Console::write(text);
    return ExitCode::answered;
}

ExitCode dispatch(std::vector<std::string> words) {
    const std::vector<Command>& known = commands();
    if (words.empty()) throw Error("no command was given.\n\n" + overview());
    if (words.back() == "--version") return print("zermelo " ZERMELO_VERSION "\n");
    if (words.front() == "help" || asks_for_help(words.front())) {
        if (words.size() == 1) return print(overview());
        words = {words[1], "--help"};
    }
    const Command& command = known[detail::choose(words.front(), detail::names_of(known), "command")];
    if (std::ranges::any_of(words, asks_for_help)) return print(help(command));

    const Arguments arguments(all_options(command), {words.begin() + 1, words.end()},
                              command.takes_file || !command.actions.empty());
    return command.run({arguments, read_registry(arguments), Console(arguments.has("json"))});
}

}  // namespace

const std::vector<Command>& commands() {
    static const std::vector<Command> all{solve_command(), analyze_command(),    play_command(),       tree_command(),
                                          serve_command(), verify_command(),     lines_command(),      count_command(),
                                          info_command(),  experiment_command(), check_game_command(), train_command(),
                                          list_command()};
    return all;
}

std::string usage_of(const Command& command) {
    if (command.actions.empty()) return fmt::format("{}{}", command.name, command.takes_file ? " FILE" : "");
    return fmt::format("{} {} FILE...", command.name, fmt::join(command.actions, "|"));
}

Options common_options() {
    return {plugin_option(), {"json", "", "print one JSON object per line"}, {"help", "", "print this help"}};
}

int run_program(const std::vector<std::string>& words) {
    return run_guarded([&] { return dispatch(words); });
}

int run_guarded(const std::function<ExitCode()>& work) {
    // So a write fails, where the process would be killed.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
    ExitCode code = ExitCode::answered;
    try {
        code = work();
        Console::flush();
        return static_cast<int>(code);
    } catch (const ReaderGone&) {
        return static_cast<int>(code);
    } catch (const std::bad_alloc&) {
        Console::complain("the system has no more memory to give. Set a lower --memory, or fewer --threads.");
    } catch (const std::exception& error) {
        Console::complain(error.what());
    }
    return static_cast<int>(ExitCode::bad_input);
}

}  // namespace zermelo::cli
