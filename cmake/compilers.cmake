# An older compiler would otherwise fail on a missing standard header, far from the cause.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_CXX_STANDARD 23)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles([[
    #include <version>
    static_assert(__cpp_lib_expected && __cpp_lib_print && __cpp_lib_ranges_to_container);
  ]] URTO_HAS_CXX23)
endblock()
if(NOT URTO_HAS_CXX23)
  unset(URTO_HAS_CXX23 CACHE)
  message(FATAL_ERROR "urto needs C++23 and its standard library, as in GCC 16. "
    "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, and lacks them.")
endif()
