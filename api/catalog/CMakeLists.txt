add_library(zermelo_catalog STATIC catalog.cpp cell_networks.cpp zones.cpp)
target_include_directories(zermelo_catalog PUBLIC ..)
target_link_libraries(zermelo_catalog PUBLIC zermelo_games zermelo_retrograde PRIVATE zermelo_trainer)
# As in the trainer, whose self-play it compiles.
set_source_files_properties(zones.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
if(ZERMELO_SEARCHES_APART)
    # At its usual limit, g++ stops inlining before it has done the searches' inner loops.
    target_compile_options(zermelo_catalog PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
    set_target_properties(zermelo_catalog PROPERTIES UNITY_BUILD OFF)
endif()

# Compiles the solvers over one type of Rules, in a translation unit of their own.
function(compile_searches name header rules)
    configure_file(compiled_search.cpp.in ${name}_search.cpp @ONLY)
    target_sources(zermelo_catalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_search.cpp)
endfunction()

compile_searches(ultimate ultimate/ultimate_rules.hpp UltimateRules)
foreach(capacity 32 64 128 256 384) # games::LineCapacities
    compile_searches(line${capacity} line/line_rules.hpp LineRules<${capacity}>)
endforeach()
