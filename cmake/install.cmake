include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/urto)
install(DIRECTORY include/urto DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT urto-targets NAMESPACE urto:: DESTINATION ${package_dir})

configure_package_config_file(cmake/urto-config.cmake.in urto-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(urto-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/urto-config.cmake ${PROJECT_BINARY_DIR}/urto-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(URTO_NOTICES)
  install(DIRECTORY ${URTO_NOTICES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
