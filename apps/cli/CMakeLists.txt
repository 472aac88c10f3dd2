if(NOT TARGET urto_assets)
  message(FATAL_ERROR "URTO_BUILD_CLI needs URTO_BUILD_ASSETS")
endif()

FetchContent_Declare(CLI11
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git GIT_TAG v2.7.2 GIT_SHALLOW ON SYSTEM
  FIND_PACKAGE_ARGS CONFIG)
FetchContent_MakeAvailable(CLI11)

urto_sources(cli_sources .)
add_executable(urto_cli ${cli_sources})
urto_configure(urto_cli)
urto_link_cxx_runtime(urto_cli)
set_target_properties(urto_cli PROPERTIES OUTPUT_NAME urto)
target_compile_definitions(urto_cli PRIVATE URTO_VERSION="${PROJECT_VERSION}")
target_include_directories(urto_cli SYSTEM PRIVATE ${URTO_STB_DIR})
target_link_libraries(urto_cli PRIVATE urto::assets CLI11::CLI11 nlohmann_json::nlohmann_json)
# CLI11 is slow to compile, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(URTO_INSTALL)
  install(TARGETS urto_cli)
endif()
