# The public headers: all that a plugin needs.
add_library(zermelo_plugin INTERFACE)
add_library(Zermelo::plugin ALIAS zermelo_plugin)
set_target_properties(zermelo_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(zermelo_plugin INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(zermelo_plugin INTERFACE cxx_std_20)

add_library(zermelo_core STATIC
    batch/batch_file.cpp
    batch/batch_shape.cpp
    batch/fields.cpp
    batch/sample.cpp
    board.cpp
    cgroup.cpp
    input_file.cpp
    mapped_memory.cpp
    memory_cap.cpp
    move_list.cpp
    move_words.cpp
    notation.cpp
    plugin/load_plugin.cpp
    plugin/plugin_drawing.cpp
    plugin/plugin_game.cpp
    plugin/plugin_tables.cpp
    plugin/shared_library.cpp
    position_input.cpp
    quantities.cpp
    read_spec.cpp
    registry.cpp
    safe_file.cpp
    search_path.cpp
    symmetry.cpp
    table.cpp
    text.cpp
    toml_file.cpp)
target_include_directories(zermelo_core PRIVATE .)
target_include_directories(zermelo_core SYSTEM PUBLIC ${xxhash_INCLUDE_DIRS})
target_compile_definitions(zermelo_core PUBLIC XXH_INLINE_ALL)
target_link_libraries(zermelo_core PUBLIC zermelo_plugin Boost::headers fmt::fmt Threads::Threads
    PRIVATE tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})

add_library(zermelo_proof_file STATIC proof/reader.cpp proof/writer.cpp tablebase/records.cpp tablebase/table_file.cpp)
target_link_libraries(zermelo_proof_file PUBLIC zermelo_core PRIVATE PkgConfig::zstd)
