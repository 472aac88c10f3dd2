target_compile_definitions(urto_bench PRIVATE URTO_PYGAME_BASELINE="${CMAKE_CURRENT_LIST_DIR}/pygame_baseline.py")
