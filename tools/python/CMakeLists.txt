find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package_folder ${PROJECT_BINARY_DIR}/python/zermelo)
pybind11_add_module(zermelo_python NO_EXTRAS module.cpp python_game.cpp tables.cpp values.cpp ../cluster/bindings.cpp)
set_target_properties(zermelo_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_folder})
target_link_libraries(zermelo_python PRIVATE zermelo_cluster)
target_compile_options(zermelo_python PRIVATE ${ZERMELO_COLD_OPTIONS})

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/zermelo zermelo/*.py zermelo/*.pyi zermelo/py.typed)
file(MAKE_DIRECTORY ${package_folder})
foreach(name ${package_files})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/zermelo/${name} ${package_folder}/${name} SYMBOLIC)
endforeach()
