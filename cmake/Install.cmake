include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Zermelo)
set(completions_folder ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(docs_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/zermelo)
set(manual ${PROJECT_BINARY_DIR}/tools/main)

# Libraries that were found outside the system's folders, as conda-forge's are, are looked for there again.
set_target_properties(zermelo zermelo_library zermelo_solve zermelo_serve PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS zermelo zermelo_library zermelo_plugin EXPORT ZermeloTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS zermelo_solve zermelo_serve)

# The public headers, and those under detail/ that plugin.hpp needs.
install(DIRECTORY core/include/zermelo api/include/zermelo TYPE INCLUDE PATTERN detail EXCLUDE)
foreach(header abi_views ask_topology embed ends expansion export hooks ranked_rules ranking rules_space)
    install(FILES core/include/zermelo/detail/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/zermelo/detail)
endforeach()

install(EXPORT ZermeloTargets NAMESPACE Zermelo:: DESTINATION ${package_folder})
# What builds against one release builds against every later one.
write_basic_package_version_file(ZermeloConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ZermeloConfig.cmake cmake/ZermeloPlugin.cmake ${PROJECT_BINARY_DIR}/ZermeloConfigVersion.cmake
    DESTINATION ${package_folder})

foreach(program zermelo solve)
    install(FILES ${manual}/zermelo.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${program}.1)
    install(FILES ${manual}/zermelo.bash DESTINATION ${completions_folder} RENAME ${program})
endforeach()
install(DIRECTORY games/rules DESTINATION ${CMAKE_INSTALL_DATADIR}/zermelo)
install(DIRECTORY games/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/zermelo
    FILES_MATCHING PATTERN *.cpp PATTERN *.hpp PATTERN *.weights PATTERN CMakeLists.txt PATTERN build* EXCLUDE)
install(DIRECTORY docs experiments DESTINATION ${docs_folder})
install(FILES README.md LICENSE DESTINATION ${docs_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME zermelo)
set(CPACK_PACKAGE_CONTACT "The Zermelo authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Exact values and optimal lines of two-player games, by alpha-beta and
proof-number search. It has the programs, the library, and the headers and
CMake package for plugins.

The binaries link Debian's nauty, which links cliquer. Cliquer is under the
GNU GPL, whose terms therefore apply to whoever passes them on.")
include(CPack)
