#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace zermelo::detail {

// A user's TOML file, and errors that say where in it the fault is.
class TomlFile {
public:
    static constexpr std::size_t most_mebibytes = 4;

    // In bytes: a bound on what this takes for a text.
    static std::size_t memory_to_read(std::string_view text);

    // Throws Error if it cannot be read, or is not TOML.
    explicit TomlFile(const std::string& path);
    // `path` is only its name in messages.
    TomlFile(std::string path, std::string text);

    const std::string& text() const { return text_; }
    const toml::table& table() const { return table_; }

    // Throws an Error that names the file, the line, and the key unless that is empty.
    [[noreturn]] void refuse(std::size_t line, std::string_view key, std::string_view cause) const;

private:
    void check_key_lengths() const;
    std::string_view key_above(std::size_t line) const;

    std::string path_;
    std::string text_;
    toml::table table_;
};

}  // namespace zermelo::detail
