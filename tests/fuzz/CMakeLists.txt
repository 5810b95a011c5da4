# impel-fuzz is the command with another main: libFuzzer's, or one that replays the corpus.

add_library(impel_fuzz_command OBJECT "${Impel_SOURCE_DIR}/src/cli/main.c")
impel_target_defaults(impel_fuzz_command)
target_compile_definitions(impel_fuzz_command PRIVATE main=command_main)
target_compile_options(impel_fuzz_command PRIVATE -Wno-missing-prototypes)
target_link_libraries(impel_fuzz_command PRIVATE impel_objects)

# Only libFuzzer can link these, but every build compiles them.
add_library(impel_fuzz_mutators OBJECT mutators.c splice.c ../support/forgery.c)
impel_target_defaults(impel_fuzz_mutators)
target_link_libraries(impel_fuzz_mutators PRIVATE Impel::impel)

add_executable(impel-fuzz bundle.c commands.c fuzz.c programs.c stand_in.c
    "$<FILTER:$<TARGET_OBJECTS:impel_command>,EXCLUDE,/main\\.c\\.o$>"
    $<TARGET_OBJECTS:impel_view_page>)
add_dependencies(impel-fuzz impel_command)
impel_target_defaults(impel-fuzz)
target_link_libraries(impel-fuzz PRIVATE impel_fuzz_command impel_objects)
target_link_options(impel-fuzz PRIVATE LINKER:--wrap=fopen)

if(IMPEL_FUZZ)
    target_link_libraries(impel-fuzz PRIVATE impel_fuzz_mutators)
    target_link_options(impel-fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_sources(impel-fuzz PRIVATE replay.c)
endif()

file(GLOB corpora CONFIGURE_DEPENDS corpus/*)
foreach(corpus IN LISTS corpora)
    get_filename_component(parser "${corpus}" NAME)
    file(GLOB inputs CONFIGURE_DEPENDS "${corpus}/*")
    add_test(NAME fuzz/${parser} COMMAND impel-fuzz --parser=${parser} ${inputs})
    set_tests_properties(fuzz/${parser} PROPERTIES TIMEOUT 60)
endforeach()
