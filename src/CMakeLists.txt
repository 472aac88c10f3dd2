urto_sources(core_sources
  base geometry mask query mover edit analysis tile_map animation baked world controller debug)
set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_simd\\.cpp$")
list(REMOVE_ITEM core_sources ${kernel_sources})

set_source_files_properties(${kernel_sources} PROPERTIES UNITY_GROUP kernels)
add_library(urto_kernels OBJECT ${kernel_sources})
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC spills wide vectors with aligned moves to a stack that Windows aligns to only 16 bytes.
  target_compile_options(urto_kernels PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
urto_limit_simd_targets(urto_kernels)

add_library(urto STATIC ${core_sources} $<TARGET_OBJECTS:urto_kernels>)
add_library(urto::urto ALIAS urto)
include(highway.cmake)

foreach(target IN ITEMS urto urto_kernels)
  urto_configure(${target})
  urto_disable_exceptions(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE .)
  target_link_libraries(${target} PRIVATE $<BUILD_LOCAL_INTERFACE:urto_highway>)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition -fno-trapping-math)
  endif()
endforeach()

# Highway compiles a kernel by including its file once per target, which unity builds would break.
if(NOT CMAKE_CXX_FLAGS MATCHES HWY_COMPILE_ONLY_STATIC)
  set_target_properties(urto_kernels PROPERTIES UNITY_BUILD OFF)
endif()

if(URTO_INSTALL)
  install(TARGETS urto EXPORT urto-targets)
endif()
