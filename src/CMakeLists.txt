file(GLOB sources CONFIGURE_DEPENDS
     */*.c "${Impel_SOURCE_DIR}/sensors/*.c" "${Impel_SOURCE_DIR}/actuators/*.c")
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c scenario/*.c view/*.c)
file(GLOB uv_sources CONFIGURE_DEPENDS loop/uv_*.c)
file(GLOB bare_sources CONFIGURE_DEPENDS loop/bare_*.c)

set(dependencies "")
if(UNIX)
    list(APPEND dependencies m)
endif()

if(IMPEL_WITH_LIBUV)
    find_package(LibUV)
    if(NOT LibUV_FOUND)
        message(FATAL_ERROR "libuv was not found. Install it (Debian, Ubuntu: libuv1-dev), or "
                            "build the inline mode alone with -DIMPEL_WITH_LIBUV=OFF.")
    endif()
    list(APPEND dependencies LibUV::LibUV)
    list(REMOVE_ITEM sources ${command_sources} ${bare_sources})
    # uv.h does not compile as strict C11.
    set_property(SOURCE ${uv_sources} PROPERTY COMPILE_DEFINITIONS _POSIX_C_SOURCE=200809L)
else()
    list(REMOVE_ITEM sources ${command_sources} ${uv_sources})
endif()

if(IMPEL_WITH_CJSON)
    find_package(CJSON MODULE)
    if(NOT CJSON_FOUND)
        message(FATAL_ERROR "cJSON was not found. Install it (Debian, Ubuntu: libcjson-dev), or "
                            "build without traces with -DIMPEL_WITH_CJSON=OFF.")
    endif()
    list(APPEND dependencies CJSON::CJSON)
    list(FILTER sources EXCLUDE REGEX "/api/untraced\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/((trace|replay)/[^/]*|api/recording\\.c)$")
endif()

# The command links these objects, as it needs functions that a shared library hides.
add_library(impel_objects OBJECT ${sources})
impel_target_defaults(impel_objects)
set_target_properties(impel_objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden)
target_include_directories(impel_objects PUBLIC . "${Impel_SOURCE_DIR}/include")
target_link_libraries(impel_objects PUBLIC ${dependencies})
if(BUILD_SHARED_LIBS)
    target_compile_definitions(impel_objects PRIVATE IMPEL_BUILDING_SHARED)
endif()

add_library(impel $<TARGET_OBJECTS:impel_objects>)
add_library(Impel::impel ALIAS impel)
impel_target_defaults(impel)
set_target_properties(impel PROPERTIES
    VERSION ${Impel_VERSION}
    SOVERSION ${Impel_VERSION_MAJOR})
target_include_directories(impel PUBLIC
    "$<BUILD_INTERFACE:${Impel_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(impel PRIVATE ${dependencies})
