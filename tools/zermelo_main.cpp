#include "cli/program.hpp"

int main(int argc, char** argv) { return zermelo::cli::run_program({argv + 1, argv + argc}); }
