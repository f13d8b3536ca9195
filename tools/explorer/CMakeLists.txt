# local_server.cpp extends the library's server, whose protected members change between its versions.
pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib<0.12)
if(NOT httplib_FOUND)
    message(STATUS "Without cpp-httplib 0.11, `zermelo serve` is not built")
    return()
endif()
set_target_properties(PkgConfig::httplib PROPERTIES IMPORTED_GLOBAL ON)

foreach(kind html css js)
    file(READ page/explorer.${kind} ${kind})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/explorer.${kind})
endforeach()
configure_file(page.hpp.in page.hpp @ONLY)

add_executable(zermelo-serve explorer.cpp local_server.cpp serve_main.cpp)
target_include_directories(zermelo-serve PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zermelo-serve PRIVATE zermelo_cli PkgConfig::httplib)
target_compile_options(zermelo-serve PRIVATE -O0)
add_dependencies(programs zermelo-serve)
