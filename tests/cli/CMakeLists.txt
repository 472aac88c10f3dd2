# The tests start the program through a POSIX shell.
if(TARGET urto_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  urto_add_tests(cli . urto::assets)
  target_compile_definitions(cli_tests PRIVATE URTO_PROGRAM="$<TARGET_FILE:urto_cli>")
  add_dependencies(cli_tests urto_cli)
endif()
