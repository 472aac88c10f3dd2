if(NOT URTO_INSTALL OR NOT TARGET urto_cli OR CMAKE_CXX_FLAGS MATCHES sanitize)
  return()
endif()

function(urto_add_package_test method)
  add_test(NAME Package.${method} COMMAND ${CMAKE_COMMAND} -Dmethod=${method} -Dsource=${PROJECT_SOURCE_DIR}
           -Dbuild=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/use_package.cmake)
endfunction()

urto_add_package_test(find_package)
# This one builds the library again, so it runs only in `./dev test all`.
urto_add_package_test(FetchContent)
set_tests_properties(Package.FetchContent PROPERTIES LABELS slow)
