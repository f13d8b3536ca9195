#include "cli/program.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> words(argv, argv + argc);
    words.front() = "solve";
    return zermelo::cli::run_program(words);
}
