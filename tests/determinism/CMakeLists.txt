find_package(Threads REQUIRED)

function(urto_add_replay name)
  add_executable(${name} replay.cpp)
  urto_configure(${name})
  urto_use_internals(${name})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  add_test(NAME Determinism.${name} COMMAND ${name} ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

urto_add_replay(replay)

# A game's own flags must not change urto's results. Linking this way also flushes denormals.
if(NOT MSVC)
  urto_add_replay(replay_fast_math)
  target_compile_options(replay_fast_math PRIVATE -O2 -ffast-math -ffp-contract=fast)
  target_link_options(replay_fast_math PRIVATE -ffast-math)
endif()
