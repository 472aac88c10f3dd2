# A game's build, with nothing of ours but the package or the repository.
cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)

if(URTO_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(urto GIT_REPOSITORY ${URTO_REPOSITORY} GIT_TAG ${URTO_COMMIT})
  FetchContent_MakeAvailable(urto)
else()
  find_package(urto CONFIG REQUIRED)
endif()

add_executable(game ${GAME_SOURCE})
target_link_libraries(game PRIVATE urto::urto urto::assets)
