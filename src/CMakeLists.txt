file(GLOB sources CONFIGURE_DEPENDS
     */*.c "${Impel_SOURCE_DIR}/sensors/*.c" "${Impel_SOURCE_DIR}/actuators/*.c")
list(FILTER sources EXCLUDE REGEX "/(cli|scenario|view)/[^/]*$")

# Keeps either FOLDER/PREFIX_*.c, which use a dependency, or FOLDER/bare_*.c, which do without it.
macro(choose_sources option folder prefix)
    if(${option})
        list(FILTER sources EXCLUDE REGEX "/${folder}/bare_[^/]*$")
    else()
        list(FILTER sources EXCLUDE REGEX "/${folder}/${prefix}_[^/]*$")
    endif()
endmacro()

choose_sources(IMPEL_WITH_LIBUV loop uv)
choose_sources(IMPEL_WITH_EXPAT scxml expat)
choose_sources(IMPEL_WITH_DUKTAPE script duk)

if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix_[^/]*$")
else()
    list(FILTER sources EXCLUDE REGEX "/windows_[^/]*$")
endif()

set(prebuilt "")
if(IMPEL_WITH_DUKTAPE AND IMPEL_DUKTAPE_OBJECT)
    list(FILTER sources EXCLUDE REGEX "/script/duk_library\\.c$")
    set(prebuilt "${IMPEL_DUKTAPE_OBJECT}")
endif()

macro(find_or_explain package debian_package option loss)
    find_package(${package} MODULE)
    if(NOT ${package}_FOUND)
        message(FATAL_ERROR "${package} was not found. Install it (Debian, Ubuntu: "
                            "${debian_package}), or build without ${loss}: -D${option}=OFF.")
    endif()
endmacro()

# A parent project may have made the target itself.
macro(link_or_explain package debian_package option loss)
    if(NOT TARGET ${package}::${package})
        find_or_explain(${package} ${debian_package} ${option} "${loss}")
    endif()
    list(APPEND dependencies ${package}::${package})
endmacro()

set(dependencies "")
if(UNIX)
    list(APPEND dependencies m)
endif()

if(IMPEL_WITH_LIBUV)
    link_or_explain(LibUV libuv1-dev IMPEL_WITH_LIBUV "the async and lockstep modes")
    # uv.h does not compile as strict C11.
    file(GLOB uv_sources CONFIGURE_DEPENDS loop/uv_*.c)
    set_property(SOURCE ${uv_sources} PROPERTY COMPILE_DEFINITIONS _POSIX_C_SOURCE=200809L)
endif()

if(IMPEL_WITH_CJSON)
    link_or_explain(CJSON libcjson-dev IMPEL_WITH_CJSON traces)
    list(FILTER sources EXCLUDE REGEX "/api/untraced\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/((trace|replay)/[^/]*|api/(recording|flight)[^/]*)$")
endif()

if(IMPEL_WITH_EXPAT)
    link_or_explain(EXPAT libexpat1-dev IMPEL_WITH_EXPAT SCXML)
endif()

# The command links these objects, as it needs functions that a shared library hides.
add_library(impel_objects OBJECT ${sources})
impel_target_defaults(impel_objects)
set_target_properties(impel_objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden)
target_include_directories(impel_objects PUBLIC . "${Impel_SOURCE_DIR}/include")
target_link_libraries(impel_objects PUBLIC ${prebuilt} ${dependencies})
# Only the files that ask are told of the features, so that turning one off compiles little again.
set_property(SOURCE lang/scxml_load.c PROPERTY COMPILE_DEFINITIONS ${impel_features})
if(BUILD_SHARED_LIBS AND WIN32)
    target_compile_definitions(impel_objects PRIVATE IMPEL_BUILDING_SHARED)
endif()

if(IMPEL_WITH_DUKTAPE)
    find_or_explain(DuktapeSource duktape-dev IMPEL_WITH_DUKTAPE ECMAScript)
    include(ImpelDuktape)
    file(GLOB duk_sources CONFIGURE_DEPENDS script/duk_*.c)
    impel_embed_duktape(script/duk_library.c ${duk_sources})
endif()

add_library(impel $<TARGET_OBJECTS:impel_objects> ${prebuilt})
add_library(Impel::impel ALIAS impel)
impel_target_defaults(impel)
set_target_properties(impel PROPERTIES
    VERSION ${Impel_VERSION}
    SOVERSION ${Impel_VERSION_MAJOR})
target_include_directories(impel PUBLIC "$<BUILD_INTERFACE:${Impel_SOURCE_DIR}/include>")
target_link_libraries(impel PRIVATE ${dependencies})
