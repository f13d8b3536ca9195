# It shares with the solvers the file format and the topologies' lines, and nothing else: so it links only core.
add_library(zermelo_checker STATIC checker.cpp join.cpp)
target_include_directories(zermelo_checker PUBLIC .)
target_link_libraries(zermelo_checker PUBLIC zermelo_proof_file PRIVATE tsl::robin_map)
