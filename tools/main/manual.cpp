// Writes the man page and the bash completion from the commands' own tables, as a step of the build.

#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "command.hpp"
#include "program.hpp"

namespace zermelo {
namespace {

using api::Option;
using shell::Command;

std::string roff(std::string_view text) {
    std::string escaped(text);
    boost::replace_all(escaped, "\\", "\\e");
    boost::replace_all(escaped, "-", "\\-");
    boost::replace_all(escaped, "\"", "\\(dq");
    return escaped;
}

// Those that every command has, or the others.
std::string roff(const Command& command, bool are_common) {
    std::string text;
    for (const Option& option : all_options(command)) {
        if (are_common != (option.name == "plugin" || option.name == "json" || option.name == "help")) continue;
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.flag()), roff(option.value),
                            roff(option.explained()));
    }
    return text;
}

std::string man_page() {
    std::string sections;
    for (const Command& command : all_commands()) {
        sections +=
            fmt::format(".SS {}{}{}: {}\n{}.PP\n.EX\n{}.EE\n", roff(command.name), command.operands.empty() ? "" : " ",
                        command.operands, roff(command.summary), roff(command, false), roff(command.examples));
    }
    return fmt::format(R"(.TH ZERMELO 1 "" "Zermelo {}" "User Commands"
.nh
.ad l
.SH NAME
zermelo, solve \- solve two\-player games exactly
.SH SYNOPSIS
.B zermelo
.IR COMMAND " [" OPTIONS ]
.br
.B solve
.RI [ OPTIONS ]
.SH DESCRIPTION
Zermelo finds the exact value and the optimal lines of finite two\-player games of perfect information.
A game is a name such as \fBtorus3\fR, a spec such as \fBplane:w=7,h=6,k=4,gravity=true\fR,
or a rule file that ends in \fB.toml\fR.
\fBzermelo list\fR shows the names and their parameters.
\fBsolve\fR is the same as \fBzermelo solve\fR.
.SH OPTIONS
Every command takes these.
{}.SH COMMANDS
{}.SH ENVIRONMENT
.TP
.B ZERMELO_PLUGIN_PATH
Folders, separated by colons, whose \fB.so\fR files are loaded as plugins.
A plugin is native code, and runs with all your rights.
.SH EXIT STATUS
.IP 0
Answered.
.IP 1
A check failed.
.IP 2
Bad input, or something needed cannot be had.
.IP 3
Stopped by a limit or a signal before the question was answered.
.SH SEE ALSO
The manual in \fIshare/doc/zermelo\fR, under the prefix of the installation.
)",
                       ZERMELO_VERSION, roff(all_commands().front(), true), sections);
}

// The arms of a `case` on "COMMAND --OPTION": what may follow each option that takes a value.
std::string value_cases(const Command& command) {
    std::string text;
    for (const Option& option : all_options(command)) {
        if (option.value.empty()) continue;
        std::string action = fmt::format("words='{}'", fmt::join(option.words, " "));
        if (option.value == "FILE") action = "files=";
        if (option.value == "DIR") action = "files='*'";
        if (option.value == "SPEC") {
            action = fmt::format("words='{}' files='!*.toml'",
                                 fmt::join(detail::names_of(catalog::make_registry().games()), " "));
        }
        text += fmt::format("    '{} {}') {} ;;\n", command.name, option.flag(), action);
    }
    return text;
}

// The arms for all else: an action first, where the command has some, and then options and files.
std::string word_cases(const Command& command) {
    std::vector<std::string> flags;
    for (const Option& option : all_options(command)) flags.push_back(option.flag());
    const std::string options = fmt::format("words='{}'", fmt::join(flags, " "));
    if (command.operands.empty()) return fmt::format("    '{} '*) {} ;;\n", command.name, options);
    if (command.operands == "FILE") return fmt::format("    '{} '*) {} files='!*' ;;\n", command.name, options);
    return fmt::format("    '{0} {0}') words='{1} --help' ;;\n    '{0} '*) {2} files='!*.toml' ;;\n", command.name,
                       fmt::join(detail::split(detail::split(command.operands, " ").front(), "|"), " "), options);
}

std::string completion() {
    std::string cases;
    for (const Command& command : all_commands()) cases += value_cases(command) + word_cases(command);
    return fmt::format(R"(# shellcheck shell=bash
_zermelo() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command=${{COMP_WORDS[1]}} words='' files=none
    if [[ ${{COMP_WORDS[0]##*/}} == solve ]]; then
        command=solve
    elif ((COMP_CWORD == 1)); then
        command=''
    fi
    # Bash splits --option=value into three words, and a spec at its colon and its equals signs.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case "$command $previous" in
{}    ' '* | 'help help') words='{} help --help --version' ;;
    esac
    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$current"
        [[ $files == none ]] || compgen -f -o plusdirs -X "$files" -- "$current"
    )
    [[ $files == none ]] || compopt -o filenames 2>/dev/null
    return 0
}}
complete -F _zermelo zermelo solve
)",
                       cases, fmt::join(detail::names_of(all_commands()), " "));
}

}  // namespace
}  // namespace zermelo

// Writes into the current folder.
int main() {
    fmt::output_file("zermelo.1").print("{}", zermelo::man_page());
    fmt::output_file("zermelo.bash").print("{}", zermelo::completion());
}
