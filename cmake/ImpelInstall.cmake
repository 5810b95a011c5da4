include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Impel")

install(TARGETS impel EXPORT ImpelTargets)
if(TARGET impel_command)
    install(TARGETS impel_command EXPORT ImpelTargets)
endif()
install(DIRECTORY include/impel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# A static library leaves it to its user to link what it depends on.
if(IMPEL_WITH_LIBUV AND NOT BUILD_SHARED_LIBS)
    set(user_links_libuv TRUE)
    install(FILES cmake/FindLibUV.cmake DESTINATION "${package_dir}")
else()
    set(user_links_libuv FALSE)
endif()

configure_file(cmake/ImpelConfig.cmake.in ImpelConfig.cmake @ONLY)
write_basic_package_version_file(ImpelConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ImpelTargets NAMESPACE Impel:: DESTINATION "${package_dir}")
install(FILES "${Impel_BINARY_DIR}/ImpelConfig.cmake" "${Impel_BINARY_DIR}/ImpelConfigVersion.cmake"
        DESTINATION "${package_dir}")

# Paths in impel.pc start from the file itself, so that `cmake --install --prefix` can move them.
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_dependencies "")
if(IMPEL_WITH_LIBUV)
    string(APPEND pc_dependencies " -luv -pthread")
endif()
if(UNIX)
    string(APPEND pc_dependencies " -lm")
endif()
if(BUILD_SHARED_LIBS)
    set(pc_libs_private "${pc_dependencies}")
else()
    set(pc_libs "${pc_dependencies}")
endif()
configure_file(cmake/impel.pc.in impel.pc @ONLY)
install(FILES "${Impel_BINARY_DIR}/impel.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
