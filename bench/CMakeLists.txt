urto_sources(bench_sources support overlap polygons query terrain assets world)
add_executable(urto_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/tests/support/test_masks.cpp)
urto_configure(urto_bench)
urto_use_internals(urto_bench)
target_include_directories(urto_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(urto_bench PRIVATE urto::assets ${CMAKE_DL_LIBS})

# The baseline is compiled with every optimization for this CPU.
set_source_files_properties(support/naive_overlap.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast" SKIP_UNITY_BUILD_INCLUSION ON)

# Each suite's extra dependencies, such as its baseline library, are in its suite.cmake.
file(GLOB suite_settings CONFIGURE_DEPENDS */suite.cmake)
foreach(settings IN LISTS suite_settings)
  include(${settings})
endforeach()
