# A front end sees its own folder, the shell and the API. So an #include of another front end does not compile.
function(add_front_end target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PRIVATE .)
    target_link_libraries(${target} PUBLIC zermelo_shell)
    target_compile_options(${target} PRIVATE ${ZERMELO_COLD_OPTIONS})
endfunction()

add_subdirectory(shell)
add_subdirectory(cli)
add_subdirectory(experiment)
add_subdirectory(explorer)
add_subdirectory(main)

# A project that has fetched Zermelo gets none of these, whose names might be its own.
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(benchmark)
    add_subdirectory(cluster)
    add_subdirectory(tuner)
    if(ZERMELO_PYTHON)
        add_subdirectory(python)
    endif()
endif()
