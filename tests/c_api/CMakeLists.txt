if(NOT TARGET urto::c)
  return()
endif()
urto_add_tests(c_api . urto::c)

# The C blocks of the docs, built as a user would: in strict C99, with the flags from pkg-config.
if(URTO_INSTALL AND UNIX AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME CApi.DocsRunOnAnInstalledLibrary
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_pkg_config.sh ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
