find_package(SDL2 CONFIG QUIET)
if(SDL2_FOUND AND URTO_BUILD_DEMO)
  urto_add_tests(renderer . SDL2::SDL2)
endif()
