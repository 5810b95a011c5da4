# Compiles Duktape by way of `wrapper`, the source file that includes it, and lets the sources that
# follow include its header.
function(impel_embed_duktape wrapper)
    # Duktape's symbols get names of Impel's, so that a game can link a Duktape of its own.
    file(STRINGS "${DuktapeSource_DIR}/duktape.h" declarations REGEX "DUK_EXTERNAL_DECL|^duk_")
    file(STRINGS "${DuktapeSource_DIR}/duktape.c" tables REGEX "^const [a-z0-9_]+ duk_")
    string(REGEX MATCHALL "duk_[a-z0-9_]+\\(" functions "${declarations}")
    string(REGEX MATCHALL "duk_unicode_[a-z_]+" tables "${tables}")
    string(REPLACE "(" "" names "${functions};${tables}")
    list(REMOVE_DUPLICATES names)
    string(REGEX REPLACE "([a-z0-9_]+);?" "#define \\1 imp_\\1\n" renamings "${names}")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/duktape")
    file(GENERATE OUTPUT "${folder}/duk_renamed.h" CONTENT "${renamings}")
    foreach(include "${DuktapeSource_DIR}" "${folder}")
        set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
            "$<IF:$<BOOL:${MSVC}>,-I,-isystem>${include}")
    endforeach()

    # Its limits on recursion are set for the frames of an optimised build.
    if(NOT MSVC)
        set_property(SOURCE ${wrapper} APPEND PROPERTY COMPILE_OPTIONS -O2 -g0 -w -fno-sanitize=all)
    endif()
endfunction()
