# The systems that Impel is compared with. This is a project of its own, which bench/compare builds,
# so that Impel's build neither needs them nor looks for them. One that is missing has no target.
cmake_minimum_required(VERSION 3.16...3.25)
project(ImpelPeers LANGUAGES C)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Lua is faster when it is linked statically.
find_library(LUA_LIBRARY liblua5.4.a)
find_package(Lua 5.4 EXACT QUIET)
if(LUA_FOUND)
    add_executable(lua-bench lua_coroutines.c)
    target_include_directories(lua-bench SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
    target_link_libraries(lua-bench PRIVATE ${LUA_LIBRARIES} ${CMAKE_DL_LIBS})
endif()

find_library(CLIPS_LIBRARY clips)
find_path(CLIPS_INCLUDE_DIR clips/clips.h)
if(CLIPS_LIBRARY AND CLIPS_INCLUDE_DIR)
    add_executable(clips-bench clips_match.c)
    target_include_directories(clips-bench SYSTEM PRIVATE ${CLIPS_INCLUDE_DIR})
    target_link_libraries(clips-bench PRIVATE ${CLIPS_LIBRARY} m)
endif()

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
    find_package(Qt6 QUIET COMPONENTS Scxml)
endif()
if(Qt6Scxml_FOUND)
    add_executable(qt-bench qt_chart.cpp)
    qt6_add_statecharts(qt-bench ../chart.scxml)
    target_compile_features(qt-bench PRIVATE cxx_std_20)
    target_link_libraries(qt-bench PRIVATE Qt6::Scxml)
endif()
