# tools/run names the Debian package of each.
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(TBB CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(nauty REQUIRED IMPORTED_TARGET nauty)
pkg_check_modules(xxhash REQUIRED libxxhash)
