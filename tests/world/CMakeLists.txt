urto_add_tests(world .)

# Without exceptions a failed allocation aborts, so the out-of-memory tests are skipped.
get_target_property(core_options urto COMPILE_OPTIONS)
if("-fno-exceptions" IN_LIST core_options)
  target_compile_definitions(world_tests PRIVATE URTO_CORE_WITHOUT_EXCEPTIONS)
endif()
