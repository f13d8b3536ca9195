# zermelo_add_plugin(NAME SOURCE... [WEIGHTS FILE]) builds the plugin NAME.so. Its sources get the path of the weights as
# ZERMELO_PLUGIN_WEIGHTS, for ZERMELO_EMBED, and are compiled again when that file changes.
function(zermelo_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" WEIGHTS "")
    add_library(${name} MODULE ${given_UNPARSED_ARGUMENTS})
    if(given_WEIGHTS)
        cmake_path(ABSOLUTE_PATH given_WEIGHTS)
        target_compile_definitions(${name} PRIVATE ZERMELO_PLUGIN_WEIGHTS="${given_WEIGHTS}")
        set_source_files_properties(${given_UNPARSED_ARGUMENTS} PROPERTIES OBJECT_DEPENDS ${given_WEIGHTS})
        set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    endif()
    target_link_libraries(${name} PRIVATE Zermelo::plugin)
    set_target_properties(${name} PROPERTIES
        PREFIX ""
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    # The game's code is the inner loop of every search, so it is optimised unless the build type says otherwise.
    target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(${name} PRIVATE -mpopcnt)
    endif()
endfunction()
