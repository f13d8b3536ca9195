#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zermelo::cli {

struct Option {
    std::string_view name;
    std::string_view value;  // what the help calls it; empty for a flag
    std::string_view help;
    std::vector<std::string> words = {};  // what the shell offers for its value
    std::string_view fallback = {};       // its value when it is not given, if that is always the same
    bool may_repeat = false;
    bool is_output = false;  // it names a file to write
};

using Options = std::vector<Option>;

Options join(std::initializer_list<Options> groups);

// The options as lines of help.
std::string describe(const Options& options);

// The options that a command was given. Values stay text until the command reads them.
class Arguments {
public:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

    // Throws Error for an unknown or repeated option, a missing value, or a stray word unless it `takes_operands`.
    Arguments(const Options& options, const std::vector<std::string>& words, bool takes_operands = false);
    explicit Arguments(Values values, std::vector<std::string> operands = {})
        : values_(std::move(values)), operands_(std::move(operands)) {}

    // The words that follow no option.
    const std::vector<std::string>& operands() const { return operands_; }

    bool has(std::string_view name) const { return values_.contains(name); }
    std::optional<std::string> get(std::string_view name) const;
    std::string get_or_fallback(const Option& option) const {
        return get(option.name).value_or(std::string(option.fallback));
    }
    // Every value of an option that may repeat, in the order given.
    std::vector<std::string> all(std::string_view name) const;

    Arguments without(const std::string& name) const;

    // Throws Error if more than one of `names` was given.
    void allow_one_of(std::initializer_list<std::string_view> names) const;

private:
    Values values_;
    std::vector<std::string> operands_;
};

}  // namespace zermelo::cli
