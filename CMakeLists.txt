cmake_minimum_required(VERSION 3.25)
project(Zermelo VERSION 0.2.0 DESCRIPTION "Solves games and proves it" LANGUAGES CXX)

option(ZERMELO_TESTS "Build the tests (needs GoogleTest)" OFF)
option(ZERMELO_PYTHON "Build the Python package, in python/ (needs pybind11)" OFF)
option(ZERMELO_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/ZermeloPlugin.cmake)

# Each folder is its own include root, so it sees only the headers of the targets that it links.
add_subdirectory(core)
add_subdirectory(games)
add_subdirectory(solvers)
add_subdirectory(checker)
add_subdirectory(api)
add_subdirectory(tools)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
endif()

if(ZERMELO_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
