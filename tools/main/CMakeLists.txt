add_front_end(zermelo_main program.cpp)
target_include_directories(zermelo_main PRIVATE ..)
target_link_libraries(zermelo_main PRIVATE zermelo_cli zermelo_experiment zermelo_explorer)

add_executable(zermelo main.cpp)
add_executable(Zermelo::program ALIAS zermelo)
set_target_properties(zermelo PROPERTIES EXPORT_NAME program)
target_link_libraries(zermelo PRIVATE zermelo_main)

function(add_command_program command file)
    add_executable(zermelo_${command} main.cpp)
    set_target_properties(zermelo_${command} PROPERTIES OUTPUT_NAME ${file})
    target_compile_definitions(zermelo_${command} PRIVATE ZERMELO_COMMAND="${command}")
    target_link_libraries(zermelo_${command} PRIVATE zermelo_main)
endfunction()
add_command_program(solve solve)

if(PROJECT_IS_TOP_LEVEL)
    add_command_program(serve zermelo-serve)

    add_executable(zermelo_write_manual manual.cpp)
    target_link_libraries(zermelo_write_manual PRIVATE zermelo_main)
    target_compile_options(zermelo_write_manual PRIVATE -O0)
    set_target_properties(zermelo_write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_command(OUTPUT zermelo.1 zermelo.bash COMMAND zermelo_write_manual DEPENDS zermelo_write_manual)
    add_custom_target(zermelo_manual ALL DEPENDS zermelo.1 zermelo.bash)

    # All that is installed.
    add_custom_target(programs)
    add_dependencies(programs zermelo zermelo_solve zermelo_serve zermelo_library zermelo_manual)
endif()
