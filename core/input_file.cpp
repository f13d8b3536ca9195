#include "zermelo/detail/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

std::string read_text_file(const std::string& path, std::size_t most_mebibytes) {
    const std::string name = path == "-" ? "the standard input" : quote(path);
    std::ifstream file;
    if (path != "-") file.open(path, std::ios::binary);
    std::istream& input = path == "-" ? std::cin : file;

    std::string text;
    std::array<char, 4096> block{};
    while (input) {
        input.read(block.data(), block.size());
        const std::string_view piece(block.data(), input.gcount());
        if (piece.find('\0') != std::string_view::npos) {
            throw Error(
                fmt::format("{} is not UTF-8 text. If it is UTF-16 (\"Unicode text\"), save it as UTF-8.", name));
        }
        text += piece;
        if (text.size() > most_mebibytes << 20)
            throw Error(fmt::format("{} is over the limit of {} MiB.", name, most_mebibytes));
    }
    if (!input.eof()) throw Error(fmt::format("cannot read {}: {}.", name, std::generic_category().message(errno)));

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

std::string digest_of_plugin(const std::string& path) {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) {
        throw Error(fmt::format("cannot read the plugin {}.", quote(path)));
    }
    return Digest(bytes.view()).text();
}

}  // namespace zermelo::detail
