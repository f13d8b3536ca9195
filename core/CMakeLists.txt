add_library(zermelo_core STATIC
    expansion.cpp
    mapped_memory.cpp
    move_list.cpp
    registry.cpp
    spec.cpp
    table.cpp
    text.cpp)
target_include_directories(zermelo_core PUBLIC include)
target_include_directories(zermelo_core SYSTEM PUBLIC ${xxhash_INCLUDE_DIRS})
target_compile_definitions(zermelo_core PUBLIC XXH_INLINE_ALL)
target_link_libraries(zermelo_core PUBLIC Boost::headers fmt::fmt Threads::Threads)
