// A program that is one command of zermelo.

#include "cli/program.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> words(argv, argv + argc);
    words.front() = ZERMELO_COMMAND;
    return zermelo::cli::run_program(words);
}
