#pragma once

#include <fmt/format.h>

#include "text/json.hpp"
#include "zermelo/detail/text.hpp"

// Each option is described once, in a function `describe(options, form)`: its member, its name, its help and its range.
// The form goes through that description to list the options, or to fill their members from what a user has given. So
// the command line, its help, Python's keywords, an experiment's keys and the explorer's fields cannot differ.
namespace zermelo::api {

inline constexpr int most_threads = 1024;

struct Option {
    enum class Kind { value, flag, list, input, output, plugins };

    std::string_view name;   // as its member has it, with _ for the command line's -
    std::string_view value;  // what the help calls it
    std::string_view help;
    Kind kind = Kind::value;
    std::vector<std::string> words = {};  // all that it may be, if they are few
    std::string fallback = {};            // its value when it is not given, if that is always the same

    bool names_files() const { return kind == Kind::input || kind == Kind::output || kind == Kind::plugins; }
    // As the command line has it: "--node-limit".
    std::string flag() const;
    // Its help, with its default.
    std::string explained() const {
        return std::string(help) + (fallback.empty() ? "" : " (default " + fallback + ")");
    }
};

using OptionList = std::vector<Option>;

// What is given is an object with the options' names, whose values are text or have their own types. Each method takes
// a member, which keeps its value unless one is given. It throws Error if either of them is bad.
class Form {
public:
    // The names of files begin at `folder`.
    explicit Form(const Json& given, std::filesystem::path folder = {}) : given_(given), folder_(std::move(folder)) {}

    OptionList options() && { return std::move(options_); }

    void flag(bool& member, std::string_view name, std::string_view help);
    void file(std::filesystem::path& member, Option option);
    void list(std::vector<std::string>& member, Option option);
    void side(std::optional<Player>& member, std::string_view name, std::string_view help);
    void choice(std::string& member, Option option, std::vector<std::string> words, std::string_view what);
    void seconds(std::optional<double>& member, Option option);
    void memory(std::size_t& member, std::string_view help = "a cap on memory, such as 512M, and at least 16M");

    void text(auto& member, Option option) {
        if (const Json* value = take(std::move(option))) member = text_of(*value);
    }

    template <class Member>
    void number(Member& member, Option option, std::uint64_t least, std::uint64_t most) {
        const std::optional number(member);
        if (std::integral<Member> && std::cmp_greater_equal(*number, least)) option.fallback = std::to_string(*number);
        if (const Json* value = take(std::move(option))) {
            member = static_cast<typename decltype(number)::value_type>(whole(*value, least, most));
        } else if (number && (std::cmp_less(*number, least) || std::cmp_greater(*number, most))) {
            // For all cores, a program says 0 threads.
            if (*number != 0 || options_.back().name != "threads")
                refuse(*number, fmt::format("{} to {}", least, most));
        }
    }

    void allow_one_of(std::initializer_list<std::string_view> names) const;

private:
    // Notes the option, and returns its value if it is given.
    const Json* take(Option option);
    std::uint64_t whole(const Json& value, std::uint64_t least, std::uint64_t most) const;

    [[noreturn]] void refuse(const auto& value, std::string_view range) const {
        throw Error(fmt::format("{} is {}. Give {}.", options_.back().name, value, range));
    }

    const Json& given_;
    std::filesystem::path folder_;
    OptionList options_;
};

// A game and a position alone.
struct NoOptions {};

void describe(Request<NoOptions>& request, Form& form);
void describe(Request<SolveOptions>& request, Form& form);
void describe(Request<AnalyzeOptions>& request, Form& form);
void describe(Request<CountOptions>& request, Form& form);
void describe(Request<LinesOptions>& request, Form& form);
void describe(Request<TabulateOptions>& request, Form& form);
void describe(ExportOptions& options, Form& form);
void describe(Request<TrainOptions>& request, Form& form);
void describe(Request<PlayOptions>& request, Form& form);
void describe(Request<TreeOptions>& request, Form& form);
void describe(Request<CheckGameOptions>& request, Form& form);
void describe(Request<InfoOptions>& request, Form& form);
void describe(VerifyOptions& options, Form& form);
inline void describe(ListOptions& /*options*/, Form& /*form*/) {}

// Every operation has it. A front end reads it first, for its catalog.
inline const Option plugin_option{"plugin", "FILE", "load games and boards from a plugin; may be repeated",
                                  Option::Kind::plugins};

// With what is `given`, and with every number checked.
template <class Described>
Described filled(Described described, const Json& given = Json::object(), const std::filesystem::path& folder = {}) {
    Form form(given, folder);
    describe(described, form);
    return described;
}

template <class Described>
Described read_options(const Json& given, const std::filesystem::path& folder = {}) {
    return filled(Described(), given, folder);
}

template <class Described>
const OptionList& options_of() {
    static const OptionList options = [] {
        const Json nothing = Json::object();
        Described described;
        Form form(nothing);
        describe(described, form);
        OptionList all = std::move(form).options();
        all.push_back(plugin_option);
        return all;
    }();
    return options;
}

}  // namespace zermelo::api
