# A game's project, in LANGUAGE alone. It builds Impel from IMPEL_SOURCE, or else finds it installed.
cmake_minimum_required(VERSION 3.16)
project(Consumer VERSION 2.0 LANGUAGES ${LANGUAGE})

if(WITHOUT_IMPEL)
    add_library(Impel::impel INTERFACE IMPORTED)
elseif(IMPEL_SOURCE)
    add_subdirectory("${IMPEL_SOURCE}" impel)
else()
    find_package(Impel 1.0 REQUIRED)
endif()

add_executable(consumer main.c)
set_source_files_properties(main.c PROPERTIES LANGUAGE ${LANGUAGE})
target_link_libraries(consumer PRIVATE Impel::impel)
