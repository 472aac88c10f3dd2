# Gives one of our own targets its language level, warnings and floating-point rules.
function(urto_configure target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 23 C_EXTENSIONS OFF CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
    UNITY_BUILD ${URTO_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  target_compile_definitions(${target} PRIVATE URTO_ASSERTIONS=$<BOOL:${URTO_ASSERTIONS}>)
  # Fused or reordered arithmetic would give different answers on different CPUs.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8
      # clang-cl contracts expressions even under /fp:precise.
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${URTO_WERROR})
endfunction()

# urto never throws or catches, apart from the allocator's std::bad_alloc. The native bindings
# report that as an error, and need the stack unwound so that nothing leaks.
function(urto_disable_exceptions target)
  if(NOT MSVC AND NOT URTO_BUILD_C_API AND NOT URTO_BUILD_PYTHON)
    target_compile_options(${target} PRIVATE -fno-exceptions)
  endif()
endfunction()

# For a program or shared library that is distributed, as users' systems may have an older libstdc++.
function(urto_link_cxx_runtime target)
  if(URTO_STANDALONE AND LINUX)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  endif()
endfunction()

# Sets `result` to the C++ sources in and below the given directories. In a unity build, each of
# those directories compiles as one unit.
function(urto_sources result)
  set(all "")
  foreach(directory IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
    string(MAKE_C_IDENTIFIER ${directory} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    list(APPEND all ${sources})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# Instrumented kernels compile slowly, so the sanitizer build keeps one SIMD target of each width.
function(urto_limit_simd_targets target)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_compile_definitions(${target} PRIVATE "HWY_BROKEN_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3)")
  endif()
endfunction()

# Lets a test or benchmark include the library's private headers and choose the SIMD target.
function(urto_use_internals target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC urto::urto urto_highway)
  urto_limit_simd_targets(${target})
endfunction()
