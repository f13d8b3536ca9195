add_library(zermelo_process STATIC process.cpp)
target_include_directories(zermelo_process PUBLIC .)

set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(zermelo_commit BYPRODUCTS ${commit_source} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
        -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(zermelo_shell STATIC command.cpp console.cpp plugins.cpp ${commit_source})
add_dependencies(zermelo_shell zermelo_commit)
target_link_libraries(zermelo_shell PUBLIC zermelo_process zermelo_text PRIVATE Boost::program_options)
target_compile_options(zermelo_shell PRIVATE ${ZERMELO_COLD_OPTIONS})
target_compile_definitions(zermelo_shell PUBLIC ZERMELO_VERSION="${PROJECT_VERSION}")
