# Each <name>_fuzzer.cpp is a libFuzzer program that starts from the files in seeds/<name>, with
# the words in <name>.dict if there is one. For a long run:
#   build/sanitize/bin/json_fuzzer -max_total_time=600 -dict=fuzz/json.dict SCRATCH fuzz/seeds/json
enable_testing()

# Lets libFuzzer see which branches of a library an input takes.
function(urto_instrument library)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${library} INTERFACE $<BUILD_INTERFACE:-fsanitize=fuzzer-no-link>)
endfunction()

function(urto_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${fuzzer_SOURCES})
  urto_configure(${name}_fuzzer)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name}_fuzzer PRIVATE URTO_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
  target_compile_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${fuzzer_LIBRARIES})

  # New inputs go in the first directory, which keeps them out of the source tree.
  set(inputs ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${inputs})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    list(APPEND inputs ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    list(PREPEND inputs -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
  endif()
  add_test(NAME fuzz.${name} COMMAND ${name}_fuzzer -runs=2000 -max_total_time=3 -seed=1 -timeout=60 ${inputs})
endfunction()

# Its own instrumented copy of the reader, so that the rest of the core runs at full speed.
urto_sources(baked_sources ${PROJECT_SOURCE_DIR}/src/baked)
urto_add_fuzzer(baked SOURCES ${baked_sources} LIBRARIES urto::urto)

if(TARGET urto_assets)
  urto_instrument(urto_assets)
  foreach(format IN ITEMS atlas image json xml)
    urto_add_fuzzer(${format} LIBRARIES urto::assets)
  endforeach()
endif()

if(TARGET urto_c AND URTO_BUILD_TESTS)
  # Edge counters alone, as tracing every comparison would slow the core's tests several times.
  foreach(library IN ITEMS urto urto_kernels)
    target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
  urto_add_fuzzer(calls LIBRARIES urto::c test_support)
endif()
