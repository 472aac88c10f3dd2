# Builds and runs the two-sprite example as an outside project would.
set(scratch ${build}/package-test/${method})
file(REMOVE_RECURSE ${scratch})

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${source} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  string(STRIP "${output}" output)
  set(output "${output}" PARENT_SCOPE)
endfunction()

if(method STREQUAL find_package)
  # Moving the installation shows that nothing in it refers to its original prefix.
  run(${CMAKE_COMMAND} --install ${build} --prefix ${scratch}/first)
  file(RENAME ${scratch}/first ${scratch}/prefix)
  run(${scratch}/prefix/bin/urto check examples/art/ship.png examples/art/rock.png)
  set(options -DCMAKE_PREFIX_PATH=${scratch}/prefix)
else()
  run(git rev-parse HEAD)
  set(options -DURTO_REPOSITORY=file://${source} -DURTO_COMMIT=${output})
endif()

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${scratch}/game -G Ninja
    -DGAME_SOURCE=${source}/examples/two_sprites.cpp ${options})
run(${CMAKE_COMMAND} --build ${scratch}/game)
run(${scratch}/game/game)
if(NOT output MATCHES "apart.*only the boxes meet.*hit")
  message(FATAL_ERROR "The example printed:\n${output}")
endif()
