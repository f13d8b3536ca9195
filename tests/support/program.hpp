#pragma once

#include <iomanip>
#include <sstream>

#include "process.hpp"

namespace zermelo::test {

// The program's path and then the words of `command`, where double quotes hold a word together.
inline std::vector<std::string> command_line(const std::string& command) {
    std::vector<std::string> words{ZERMELO_PROGRAM};
    std::istringstream text(command);
    for (std::string word; text >> std::quoted(word);) words.push_back(word);
    return words;
}

inline Finished run(const std::string& command, const std::string& input = "") {
    return Process(command_line(command), input).wait();
}

}  // namespace zermelo::test
