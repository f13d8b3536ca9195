#include "zermelo/detail/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

// Each value follows one of these marks. With its place in a list or a table, it was measured at up to 150 bytes.
std::size_t TomlFile::memory_to_read(std::string_view text) {
    const auto is_mark = [](char byte) { return std::string_view(",.=[{").find(byte) != std::string_view::npos; };
    return 160 * std::ranges::count_if(text, is_mark) + 32 * std::ranges::count(text, '\n') + 6 * text.size();
}

TomlFile::TomlFile(const std::string& path) : TomlFile(path, read_text_file(path, most_mebibytes)) {}

TomlFile::TomlFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
    check_key_lengths();
    try {
        table_ = toml::parse(text_);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        refuse(line, key_above(line), fmt::format("this is not TOML. {}.", error.description()));
    }
}

void TomlFile::refuse(std::size_t line, std::string_view key, std::string_view cause) const {
    throw Error(fmt::format("{}, line {}{}: {}", path_, line, key.empty() ? "" : ", key " + quote(key), cause));
}

// toml++ recurses on each part of a dotted key, without a limit.
void TomlFile::check_key_lengths() const {
    constexpr std::ptrdiff_t most_dots = 1000;
    for (const std::string_view piece : split(text_, ",=\n")) {
        if (std::ranges::count(piece, '.') <= most_dots) continue;
        refuse(std::count(text_.data(), piece.data(), '\n') + 1, {}, "a key or a name has too many dots.");
    }
}

// The key whose value the parser was in: that of the nearest assignment at or above `line`.
std::string_view TomlFile::key_above(std::size_t line) const {
    const std::vector<std::string_view> lines = split(text_, "\n");
    for (std::size_t i = std::min(line, lines.size()); i-- > 0;) {
        const std::size_t equals = lines[i].find_first_of("=#\"'");
        if (equals != std::string_view::npos && lines[i][equals] == '=') return trim(lines[i].substr(0, equals));
    }
    return {};
}

}  // namespace zermelo::detail
