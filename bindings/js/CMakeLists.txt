# The toolchain builds for size, but a frame spends its time in these directories.
target_compile_options(urto_kernels PRIVATE -Os -include ${CMAKE_CURRENT_SOURCE_DIR}/wasm/highway_gaps.hpp)
set_property(SOURCE ${PROJECT_BINARY_DIR}/src/CMakeFiles/urto.dir/Unity/unity_world_cxx.cxx
             TARGET_DIRECTORY urto APPEND PROPERTY COMPILE_OPTIONS -Os)

# Every function of the C API is exported, except those that take a C callback.
set(api_file ${PROJECT_SOURCE_DIR}/bindings/api.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${api_file})
file(READ ${api_file} api)
string(JSON functions GET "${api}" functions)
string(JSON function_count LENGTH "${functions}")
math(EXPR last_index "${function_count} - 1")
set(exports "")
foreach(index RANGE ${last_index})
  string(JSON signature GET "${functions}" ${index})
  string(JSON name GET "${signature}" name)
  string(JSON takes_callback ERROR_VARIABLE absent_key GET "${signature}" takesCallback)
  if(NOT takes_callback)
    list(APPEND exports ${name})
  endif()
endforeach()

find_program(URTO_WASM_OPT wasm-opt REQUIRED)

# Writes NAME.wasm with the functions given, and only the code that they reach.
function(add_module name)
  set(target ${name}-linked)
  list(TRANSFORM ARGN PREPEND LINKER:--export= OUTPUT_VARIABLE options)
  add_executable(${target} wasm/runtime.cpp)
  urto_configure(${target})
  target_include_directories(${target} PRIVATE ..)
  target_link_libraries(${target} PRIVATE urto::c urto::urto hwy::hwy)
  target_link_options(${target} PRIVATE -mexec-model=reactor ${options}
    LINKER:--export=malloc,--export=free,--export=__stack_pointer
    -O0 LINKER:--lto-O2 # At any other level Clang would run wasm-opt as well.
    LINKER:-mllvm,-disable-lsr # The browser's own compiler does this for its CPU.
    LINKER:--wrap=memcpy,--wrap=memmove
    LINKER:--import-memory,--max-memory=2147483648,--stack-first,-z,stack-size=1048576,--strip-debug)
  # The lowest memory is the far end of the stack, which no call reaches.
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${URTO_WASM_OPT} -Os --strip-producers --strip-target-features
            --zero-filled-memory --low-memory-unused
            $<TARGET_FILE:${target}> -o $<TARGET_FILE_DIR:${target}>/${name}.wasm)
endfunction()

add_module(urto ${exports})

set(small default destroy last_error version simd direction pose transform sprite shape batch
  animation is_baked "atlas_(animation|find|get|mask|read)"
  overlaps contains rasterize shared_pix first_shared "debug_(color|pair|outline)"
  "mask_(at|copy|create|crop|edit|equal|extract_region|fill|from|get_info|invert|paint|set|trim)")
list(JOIN small | small)
list(FILTER exports INCLUDE REGEX "^urto_(${small})")
add_module(urto-small ${exports})
