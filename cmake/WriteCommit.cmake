# A step of every build: cmake -DSOURCE=FOLDER -DOUTPUT=FILE -P WriteCommit.cmake
# Writes the function that tells an experiment's record which commit was built. Only a change touches the file.
set(commit unknown)
find_program(git git)
# Without a repository of its own, git would answer for a project around this one.
if(git AND EXISTS ${SOURCE}/.git)
    execute_process(COMMAND ${git} -C ${SOURCE} rev-parse HEAD
        RESULT_VARIABLE failed OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    execute_process(
        COMMAND ${git} -C ${SOURCE} --no-optional-locks status --porcelain --
            CMakeLists.txt api checker cmake core games solvers tools
        OUTPUT_VARIABLE changes ERROR_QUIET)
    if(NOT failed AND changes STREQUAL "")
        set(commit ${head})
    elseif(NOT failed)
        set(commit ${head}-modified)
    endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
namespace zermelo::shell {
const char* built_commit() { return "@commit@"; }
}
]])
