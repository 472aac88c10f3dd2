set(SDL_TEST OFF)
set(SDL2_DISABLE_INSTALL ON)
FetchContent_Declare(SDL2
  GIT_REPOSITORY https://github.com/libsdl-org/SDL.git GIT_TAG release-2.32.10 GIT_SHALLOW ON SYSTEM
  FIND_PACKAGE_ARGS 2.0.18 CONFIG GLOBAL)
FetchContent_MakeAvailable(SDL2)

# The stars scene times urto against the benchmarks' own baseline.
set(naive_overlap_source ${PROJECT_SOURCE_DIR}/bench/support/naive_overlap.cpp)
set_source_files_properties(${naive_overlap_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<BOOL:${MSVC}>>:-O3;-march=native;-ffp-contract=fast>")

urto_sources(demo_sources .)
file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.cpp)
set_source_files_properties(${scene_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(urto_demo ${demo_sources} ${naive_overlap_source})
urto_configure(urto_demo)
target_include_directories(urto_demo PRIVATE . ${PROJECT_SOURCE_DIR}/bench)
target_compile_definitions(urto_demo PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(urto_demo PRIVATE urto::urto urto::assets SDL2::SDL2)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui>=1.86)
endif()
if(TARGET PkgConfig::imgui)
  target_link_libraries(urto_demo PRIVATE PkgConfig::imgui)
else()
  FetchContent_Declare(imgui
    GIT_REPOSITORY https://github.com/ocornut/imgui.git GIT_TAG v1.93.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(imgui)
  file(GLOB imgui_sources ${imgui_SOURCE_DIR}/imgui*.cpp)
  add_library(demo_imgui STATIC ${imgui_sources})
  target_include_directories(demo_imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
  target_link_libraries(urto_demo PRIVATE demo_imgui)
endif()

# A scene has the name of its file, and each is run headless for 120 frames.
if(URTO_BUILD_TESTS)
  enable_testing()
  foreach(source IN LISTS scene_sources)
    get_filename_component(scene ${source} NAME_WE)
    add_test(NAME demo.${scene} COMMAND urto_demo --scene ${scene} --frames 120 --screenshot ${scene}.png)
  endforeach()
endif()
