# Defines `urto_highway`, for whatever includes Highway's headers, and gives `urto` its runtime.
add_library(urto_highway INTERFACE)

# The kernels keep vectors in structs and shuffle 16 bytes, so they need a fixed width of at least
# 128 bits: NEON rather than SVE, and Highway's emulated vectors rather than its one-lane fallback.
target_compile_definitions(urto_highway INTERFACE
  HWY_WANT_AVX3_DL HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

urto_find_library_package(hwy CONFIG GLOBAL)
if(hwy_FOUND)
  target_link_libraries(urto_highway INTERFACE hwy::hwy)
  target_link_libraries(urto PRIVATE hwy::hwy)
  set(URTO_CORE_PACKAGES hwy CACHE INTERNAL "")
else()
  urto_fetch_source(urto_hwy google/highway 1.4.0)
  target_include_directories(urto_highway SYSTEM INTERFACE ${urto_hwy_SOURCE_DIR})
  # The renamed namespace cannot clash with another version of Highway in the game.
  target_compile_definitions(urto_highway INTERFACE HWY_STATIC_DEFINE hwy=urto_hwy)
  set(runtime_sources abort.cc per_target.cc targets.cc)
  list(TRANSFORM runtime_sources PREPEND ${urto_hwy_SOURCE_DIR}/hwy/)
  file(GLOB runtime_sources ${runtime_sources}) # Highway 1.0 has no abort.cc.
  urto_embed_sources(urto ${urto_hwy_SOURCE_DIR} ${runtime_sources})
  set(URTO_CORE_PACKAGES "" CACHE INTERNAL "")
endif()
