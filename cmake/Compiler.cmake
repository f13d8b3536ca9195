if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Most of the time to compile a file goes to its headers, so files are compiled several at a time. Private names must
# therefore differ between the files of a target.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
    # Except the searches: the compiler limits inlining by the size of the unit.
    set(ZERMELO_SEARCHES_APART ON)
endif()

# The static libraries also go into the shared one, which shows only what the public headers declare.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# A project that fetches Zermelo and names no build type still wants fast solvers.
add_compile_options($<$<CONFIG:>:-O2> $<$<CONFIG:>:-DNDEBUG>)
# For targets where nothing is hot. The presets with sanitizers are Debug builds that optimise the others.
set(ZERMELO_COLD_OPTIONS $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 warns falsely wherever a literal is assigned to a std::string.
    add_compile_options(-Wno-restrict)
endif()
if(ZERMELO_WERROR)
    add_compile_options(-Werror)
endif()

# One portable binary: this level has POPCNT, which the bitboards need. Where PREFETCHW is missing, it does nothing.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-march=x86-64-v2 -mprfchw)
endif()
