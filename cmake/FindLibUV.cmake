# Defines LibUV::LibUV. Distributions ship libuv without a CMake package.
find_path(LibUV_INCLUDE_DIR uv.h)
find_library(LibUV_LIBRARY NAMES uv libuv uv_a)
mark_as_advanced(LibUV_INCLUDE_DIR LibUV_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibUV REQUIRED_VARS LibUV_LIBRARY LibUV_INCLUDE_DIR)

if(LibUV_FOUND AND NOT TARGET LibUV::LibUV)
    add_library(LibUV::LibUV UNKNOWN IMPORTED)
    set_target_properties(LibUV::LibUV PROPERTIES
        IMPORTED_LOCATION "${LibUV_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${LibUV_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES "$<$<PLATFORM_ID:Linux>:pthread;${CMAKE_DL_LIBS}>")
endif()
