# Gives one of Impel's own targets its C standard, warnings, sanitizers and output folder.
function(impel_target_defaults target)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/bin"
        LIBRARY_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/lib"
        ARCHIVE_OUTPUT_DIRECTORY "${Impel_BINARY_DIR}/lib")
    if(BUILD_SHARED_LIBS)
        set_property(TARGET ${target} APPEND PROPERTY
            INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
    endif()

    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${IMPEL_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${IMPEL_WERROR}>:-Werror>
        # A fused multiply-add rounds differently, and agents must decide alike on every machine.
        -ffp-contract=off)

    if(IMPEL_SANITIZE)
        # gcc leaves float-cast-overflow out of `undefined`, and UBSan exits with 0 unless told.
        string(REPLACE undefined undefined,float-cast-overflow sanitizers "${IMPEL_SANITIZE}")
        target_compile_options(${target} PRIVATE
            -fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer
            $<$<NOT:$<CONFIG:Debug>>:-g>)
        target_link_options(${target} PUBLIC -fsanitize=${sanitizers})
    endif()
endfunction()
