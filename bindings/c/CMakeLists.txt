urto_sources(capi_sources .)
if(URTO_BUILD_WASM)
  add_library(urto_c OBJECT ${capi_sources})
else()
  add_library(urto_c SHARED ${capi_sources})
endif()
add_library(urto::c ALIAS urto_c)
urto_configure(urto_c)
urto_link_cxx_runtime(urto_c)
set_target_properties(urto_c PROPERTIES
  EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  DEFINE_SYMBOL URTO_C_EXPORTS CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  INTERFACE_COMPILE_FEATURES c_std_99)
target_include_directories(urto_c
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ..)
target_compile_definitions(urto_c PRIVATE URTO_VERSION="${PROJECT_VERSION}")
if(MSVC)
  target_compile_options(urto_c PRIVATE /Zc:preprocessor) # For __VA_OPT__.
endif()
target_link_libraries(urto_c PRIVATE urto::urto)

# The core and the standard library's templates have default visibility, so list the exports.
if(APPLE)
  target_link_options(urto_c PRIVATE "LINKER:-exported_symbol,_urto_*")
elseif(UNIX)
  target_link_options(urto_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(URTO_INSTALL)
  install(TARGETS urto_c EXPORT urto-targets)
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(urto.pc.in urto.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/urto.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
