add_library(zermelo_process STATIC EXCLUDE_FROM_ALL process.cpp)
target_include_directories(zermelo_process PUBLIC ..)
target_compile_definitions(zermelo_process PUBLIC ZERMELO_PROGRAM="$<TARGET_FILE:zermelo>")
add_dependencies(zermelo_process programs)

add_executable(zermelo-bench EXCLUDE_FROM_ALL benchmark.cpp)
target_link_libraries(zermelo-bench PRIVATE zermelo_process zermelo_core nlohmann_json::nlohmann_json)
target_compile_definitions(zermelo-bench PRIVATE ULTIMATE_POSITIONS="${CMAKE_CURRENT_SOURCE_DIR}/ultimate.tsv")
target_compile_options(zermelo-bench PRIVATE $<$<CONFIG:Release>:-O1>)
