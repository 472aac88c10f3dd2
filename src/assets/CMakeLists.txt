urto_sources(asset_sources .)
add_library(urto_assets STATIC ${asset_sources})
add_library(urto::assets ALIAS urto_assets)
urto_configure(urto_assets)
set_target_properties(urto_assets PROPERTIES EXPORT_NAME assets POSITION_INDEPENDENT_CODE ON)
target_include_directories(urto_assets PRIVATE ..)
target_link_libraries(urto_assets PUBLIC urto::urto)
urto_disable_exceptions(urto_assets)
# Keeps stb's and nlohmann's macros and static functions out of the unity build.
set_source_files_properties(image/codec.cpp io/parse_document.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  # On a damaged file, stb overflows signed sums and copies no bytes to a null pointer. These options
  # define both, and tell UBSan so.
  set_source_files_properties(image/codec.cpp PROPERTIES
    COMPILE_OPTIONS "-fwrapv;-fno-delete-null-pointer-checks;-fno-sanitize=nonnull-attribute")
endif()

include(dependencies.cmake)

if(URTO_INSTALL)
  install(TARGETS urto_assets EXPORT urto-targets)
endif()
