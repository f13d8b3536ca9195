# Defines nauty::nauty. Not every distribution gives nauty a .pc file, and Debian keeps nauty.h apart from the other
# headers.
find_path(nauty_INCLUDE_DIR nausparse.h PATH_SUFFIXES nauty)
find_path(nauty_CONFIG_INCLUDE_DIR nauty.h HINTS ${nauty_INCLUDE_DIR} PATH_SUFFIXES nauty)
find_library(nauty_LIBRARY nauty)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(nauty REQUIRED_VARS nauty_LIBRARY nauty_INCLUDE_DIR nauty_CONFIG_INCLUDE_DIR)

if(nauty_FOUND AND NOT TARGET nauty::nauty)
    add_library(nauty::nauty UNKNOWN IMPORTED)
    set_target_properties(nauty::nauty PROPERTIES
        IMPORTED_LOCATION ${nauty_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES "${nauty_INCLUDE_DIR};${nauty_CONFIG_INCLUDE_DIR}")
endif()
