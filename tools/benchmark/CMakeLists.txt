# For the benchmark and the tests, which run the built programs as a user does.
add_library(zermelo_built INTERFACE)
target_link_libraries(zermelo_built INTERFACE zermelo_process)
target_compile_definitions(zermelo_built INTERFACE ZERMELO_PROGRAM="$<TARGET_FILE:zermelo>")
add_dependencies(zermelo_built programs)

# The examples, as the tests and the benchmark load them.
foreach(example nim domineering dots-and-boxes wild hexagonal quixo hex breakthrough othello)
    string(REPLACE - _ source ${example})
    set(folder ${PROJECT_SOURCE_DIR}/games/examples/${example})
    file(GLOB weights ${folder}/*.weights)
    zermelo_add_plugin(${example} ${folder}/${source}.cpp WEIGHTS "${weights}")
    set_target_properties(${example} PROPERTIES EXCLUDE_FROM_ALL ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    add_dependencies(zermelo_built ${example})
endforeach()
target_compile_definitions(zermelo_built INTERFACE ZERMELO_EXAMPLES="${PROJECT_BINARY_DIR}/examples")

add_library(zermelo_http_client STATIC EXCLUDE_FROM_ALL http_client.cpp)
target_include_directories(zermelo_http_client PUBLIC ..)
target_link_libraries(zermelo_http_client PRIVATE Boost::headers Threads::Threads)
target_compile_options(zermelo_http_client PRIVATE -O0)

add_executable(zermelo-bench EXCLUDE_FROM_ALL benchmark.cpp explorer_load.cpp largest_boards.cpp library_call.cpp
    plugin_cost.cpp table_look_ups.cpp)
target_link_libraries(zermelo-bench PRIVATE zermelo_built zermelo_api zermelo_library nlohmann_json::nlohmann_json
    zermelo_http_client)
target_compile_definitions(zermelo-bench PRIVATE
    ULTIMATE_POSITIONS="${PROJECT_SOURCE_DIR}/experiments/positions/ultimate-benchmark.tsv")
set_source_files_properties(benchmark.cpp largest_boards.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_library(zermelo_simulated_cluster STATIC EXCLUDE_FROM_ALL simulated_cluster.cpp)
target_include_directories(zermelo_simulated_cluster PUBLIC ..)
target_link_libraries(zermelo_simulated_cluster PUBLIC zermelo_catalog zermelo_jobs)

add_executable(zermelo-simulate EXCLUDE_FROM_ALL simulate_main.cpp)
target_link_libraries(zermelo-simulate PRIVATE zermelo_simulated_cluster)
