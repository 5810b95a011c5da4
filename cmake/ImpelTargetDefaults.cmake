# Where a target's files go. Inside another project that is the other's choice, as a game on
# Windows wants the DLL beside it.
function(impel_place_target target)
    if(top_level)
        set_target_properties(${target} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/bin"
            LIBRARY_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/lib"
            ARCHIVE_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/lib")
    endif()
    if(IMPEL_INSTALL AND BUILD_SHARED_LIBS)
        file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
        set_property(TARGET ${target} APPEND PROPERTY
            INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
    endif()
endfunction()

# Gives one of Impel's own targets its C standard, warnings, sanitizers and output folder.
#
# Agents must decide alike on every machine, so floating point is exact whatever flags a parent
# project has, and multiply-adds, which round differently, are not fused.
function(impel_target_defaults target)
    impel_place_target(${target})
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        UNITY_BUILD OFF)

    if(MSVC)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        target_compile_options(${target} PRIVATE
            /W4 $<$<BOOL:${IMPEL_WERROR}>:/WX> /utf-8 /fp:precise
            $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef
        -Wvla # Microsoft's compiler has none
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${IMPEL_WERROR}>:-Werror>
        -fno-fast-math -ffp-contract=off)

    if(MINGW)
        # Its isnan and isfinite warn of their own conversions.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
        # No frame that Impel jumps out of has anything to unwind.
        target_compile_definitions(${target} PRIVATE __USE_MINGW_SETJMP_NON_SEH)
    endif()

    if(IMPEL_SANITIZE)
        # gcc leaves float-cast-overflow out of `undefined`, and UBSan exits with 0 unless told.
        string(REPLACE undefined undefined,float-cast-overflow sanitizers "${IMPEL_SANITIZE}")
        target_compile_options(${target} PRIVATE
            -fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer
            $<$<NOT:$<CONFIG:Debug>>:-g>)
        target_link_options(${target} PUBLIC -fsanitize=${sanitizers})
    endif()
endfunction()
