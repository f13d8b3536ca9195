#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zermelo {

// One `key=value` of a spec: a word from `choices` or, if there are none, an integer from `least` to `most`.
struct Parameter {
    std::string name;
    std::string summary;
    std::string fallback;  // the value when the spec gives none
    std::vector<std::string> choices = {};
    int least = 0;
    int most = 0;
    bool is_size = false;         // a number after the game's name sets it
    bool hides_fallback = false;  // the full spec leaves it out while it has the fallback value
};

// A game's name with a checked value for each of its parameters.
class Spec {
public:
    // Reads `settings`, which is "key=value,key=value" or empty, over the sizes given by `size` unless that is empty.
    // Throws Error.
    Spec(std::string name, std::vector<Parameter> parameters, std::string_view size, std::string_view settings);

    const std::string& word(std::string_view key) const;
    int integer(std::string_view key) const;

    // The full spec, which reads back as itself.
    std::string text() const;

private:
    std::size_t index_of(std::string_view key) const;

    std::string name_;
    std::vector<Parameter> parameters_;
    std::vector<std::string> values_;
};

}  // namespace zermelo
