set(INSTALL_GTEST OFF)
FetchContent_Declare(GTest
  GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.18.0 GIT_SHALLOW ON SYSTEM
  FIND_PACKAGE_ARGS CONFIG)
FetchContent_MakeAvailable(GTest)
include(GoogleTest)

urto_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
urto_configure(test_support)
urto_use_internals(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC URTO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC GTest::gtest)

if(NOT MSVC)
  # Apart from the twins, tests take far longer to compile than to run.
  target_compile_options(test_support PRIVATE -O1)
  add_compile_options(-O0)
endif()

# Makes the program `<name>_tests` from a directory's sources. Further arguments are libraries.
function(urto_add_tests name directory)
  urto_sources(sources ${directory})
  add_executable(${name}_tests ${sources})
  urto_configure(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# Each directory is a test program on the core, unless it has a CMakeLists.txt that says more.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp */CMakeLists.txt)
list(TRANSFORM entries REPLACE "/.*" "")
list(REMOVE_DUPLICATES entries)
foreach(directory IN LISTS entries)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/CMakeLists.txt)
    add_subdirectory(${directory})
  else()
    urto_add_tests(${directory} ${directory})
  endif()
endforeach()

target_compile_definitions(mask_tests PRIVATE
  URTO_THROWS_BAD_ALLOC=$<NOT:$<IN_LIST:-fno-exceptions,$<TARGET_PROPERTY:urto,COMPILE_OPTIONS>>>)
