# Sets DuktapeSource_DIR to a folder with duktape.c, duktape.h and duk_config.h. The library that
# distributions ship will not do: it cannot stop a script, and it reads the clock.
find_path(DuktapeSource_DIR duktape.c
    PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/duktape
    DOC "The folder of duktape.c, version 2.7")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(DuktapeSource REQUIRED_VARS DuktapeSource_DIR)
