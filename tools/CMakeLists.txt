add_subdirectory(checker)
add_subdirectory(catalog)
add_subdirectory(explorer)

add_library(zermelo_process STATIC process/process.cpp)
target_include_directories(zermelo_process PUBLIC .)

set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(zermelo_commit BYPRODUCTS ${commit_source} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
        -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(zermelo_cli STATIC
    cli/analysis.cpp
    cli/arguments.cpp
    cli/batch.cpp
    cli/checkpoint_file.cpp
    cli/console.cpp
    cli/draft_file.cpp
    cli/file_lock.cpp
    cli/interrupt.cpp
    cli/match.cpp
    cli/plugins.cpp
    cli/positions.cpp
    cli/program.cpp
    cli/progress.cpp
    cli/proofs.cpp
    cli/quantities.cpp
    cli/resources.cpp
    cli/rules_sample.cpp
    cli/solution.cpp
    cli/tree_picture.cpp
    cli/walking.cpp
    cli/weights.cpp
    commands/analyze.cpp
    commands/check_game.cpp
    commands/count.cpp
    commands/experiment.cpp
    commands/info.cpp
    commands/lines.cpp
    commands/list.cpp
    commands/play.cpp
    commands/serve.cpp
    commands/solve.cpp
    commands/train.cpp
    commands/tree.cpp
    commands/verify.cpp
    experiment/comparison.cpp
    experiment/experiment_file.cpp
    experiment/output/cells.cpp
    experiment/output/csv.cpp
    experiment/output/latex.cpp
    experiment/output/markdown.cpp
    experiment/output/plot.cpp
    experiment/output/publish.cpp
    experiment/output/tables.cpp
    experiment/provenance.cpp
    experiment/record.cpp
    experiment/repeats.cpp
    experiment/row.cpp
    experiment/runner.cpp
    experiment/safe_file.cpp
    experiment/section.cpp
    experiment/study.cpp
    experiment/sweep.cpp
    experiment/views.cpp
    explorer/explorer.cpp
    explorer/routes.cpp
    ${commit_source})
add_dependencies(zermelo_cli zermelo_commit)
target_include_directories(zermelo_cli PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zermelo_cli PUBLIC zermelo_catalog zermelo_look nlohmann_json::nlohmann_json
    PRIVATE zermelo_checkpoint zermelo_local_server zermelo_process zermelo_prover zermelo_trainer zermelo_verification
        Boost::program_options tomlplusplus::tomlplusplus)
# Nothing here is hot, and the JSON library is slow to optimise.
target_compile_options(zermelo_cli PRIVATE ${ZERMELO_COLD_OPTIONS})
target_compile_definitions(zermelo_cli PUBLIC ZERMELO_VERSION="${PROJECT_VERSION}"
    PRIVATE ZERMELO_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" ZERMELO_BUILD_TYPE="$<CONFIG>")

add_executable(zermelo zermelo_main.cpp)
add_executable(Zermelo::program ALIAS zermelo)
set_target_properties(zermelo PROPERTIES EXPORT_NAME program)
target_link_libraries(zermelo PRIVATE zermelo_cli)

function(add_command_program command file)
    add_executable(zermelo_${command} command_main.cpp)
    set_target_properties(zermelo_${command} PROPERTIES OUTPUT_NAME ${file})
    target_compile_definitions(zermelo_${command} PRIVATE ZERMELO_COMMAND="${command}")
    target_link_libraries(zermelo_${command} PRIVATE zermelo_cli)
endfunction()
add_command_program(solve solve)

add_subdirectory(library)

# A project that has fetched Zermelo gets none of these, whose names might be its own.
if(PROJECT_IS_TOP_LEVEL)
    add_command_program(serve zermelo-serve)
    add_subdirectory(manual)
    # All that is installed.
    add_custom_target(programs)
    add_dependencies(programs zermelo zermelo_solve zermelo_serve zermelo_library zermelo_manual)
    add_subdirectory(benchmark)
    add_subdirectory(cluster)
    if(ZERMELO_PYTHON)
        add_subdirectory(python)
    endif()
endif()
