// The program `zermelo`; or with ZERMELO_COMMAND, a program that is one of its commands.

#include "program.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
#ifdef ZERMELO_COMMAND
    words.insert(words.begin(), ZERMELO_COMMAND);
#endif
    return zermelo::run_program(words);
}
