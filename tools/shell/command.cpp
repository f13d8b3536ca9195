#include "command.hpp"

#include <fmt/format.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <csignal>
#include <sstream>

#include "plugins.hpp"

namespace zermelo::shell {
namespace {

namespace po = boost::program_options;
using api::Option;

po::options_description description_of(const api::OptionList& options) {
    po::options_description description(100);
    for (const Option& option : options) {
        const std::string name = option.flag().substr(2);
        if (option.kind == Option::Kind::flag) {
            description.add_options()(name.c_str(), option.explained().c_str());
        } else {
            description.add_options()(name.c_str(), po::value<std::string>()->value_name(std::string(option.value)),
                                      option.explained().c_str());
        }
    }
    return description;
}

std::vector<po::option> parse(const api::OptionList& options, const std::vector<std::string>& words) {
    // No guessing from a prefix, which a new option would break; and no short options, so that "-1" is a value.
    namespace style = po::command_line_style;
    const po::options_description description = description_of(options);
    try {
        return po::command_line_parser(words)
            .options(description)
            .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
            .allow_unregistered()
            .run()
            .options;
    } catch (const po::error& error) {
        throw Error(fmt::format("{}.", error.what()));
    }
}

Call read_call(const Command& command, const std::vector<std::string>& words) {
    const api::OptionList options = all_options(command);
    std::vector<std::string> flags;
    for (const Option& option : options) flags.push_back(option.flag());

    Call call{Json::object(), {}, {}, {}};
    for (const po::option& word : parse(options, words)) {
        const std::string value = word.value.empty() ? "" : word.value.front();
        if (word.position_key >= 0) {
            call.operands.push_back(value);
            if (!command.operands.empty()) continue;
            throw Error(
                fmt::format("stray word {}. Every value follows its option, as in --game torus3, and one with "
                            "spaces needs quotes, as in --moves \"4 0\".",
                            detail::quote(value)));
        }
        const Option& option = options[detail::choose("--" + word.string_key, flags, "option")];
        if (word.unregistered)
            throw Error(fmt::format("unknown option \"--{}\". Did you mean \"{}\"?", word.string_key, option.flag()));
        if (std::ranges::count(flags, value) != 0)
            throw Error(fmt::format("{} needs a value, but the option {} follows it.", option.flag(), value));
        Json& given = call.given[std::string(option.name)];
        if (option.kind == Option::Kind::plugins) {
            given.push_back(value);
            continue;
        }
        if (!given.is_null()) throw Error(fmt::format("{} is given twice. Give it once.", option.flag()));
        given = option.kind == Option::Kind::flag ? Json(true) : Json(value);
    }
    call.plugins = plugins_of(call.given);
    call.catalog = catalog::catalog_of(call.plugins);
    return call;
}

}  // namespace

ExitCode gravest(ExitCode one, ExitCode other) {
    for (const ExitCode code : {ExitCode::bad_input, ExitCode::check_failed, ExitCode::stopped}) {
        if (one == code || other == code) return code;
    }
    return ExitCode::answered;
}

void Call::report(const Json& json, std::string_view page) const {
    write(wants_json() ? api::json_text(json) + '\n' : page);
    flush();
}

api::OptionList all_options(const Command& command) {
    api::OptionList options = command.options();
    options.push_back({"json", "", "print one JSON object per line", Option::Kind::flag});
    options.push_back({"help", "", "print this help", Option::Kind::flag});
    return options;
}

ExitCode run_command(std::string_view program, const Command& command, const std::vector<std::string>& words) {
    if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") == 0)
        return command.run(read_call(command, words));
    std::ostringstream options;
    options << description_of(all_options(command));
    write(fmt::format("{0}: {1}\n\nUsage: {0}{2}{3} [OPTIONS]\n\nOptions:\n{4}\nExamples:\n{5}", program,
                      command.summary, command.operands.empty() ? "" : " ", command.operands, options.str(),
                      command.examples));
    return ExitCode::answered;
}

int run_guarded(const std::function<ExitCode()>& work) {
    // So a write fails, where the process would be killed.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
    try {
        const ExitCode code = work();
        flush();
        return static_cast<int>(code);
    } catch (const ReaderGone&) {
        return static_cast<int>(ExitCode::answered);
    } catch (const std::bad_alloc&) {
        complain("the system has no more memory to give. Set a lower --memory, or fewer --threads.");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return static_cast<int>(ExitCode::bad_input);
}

}  // namespace zermelo::shell
