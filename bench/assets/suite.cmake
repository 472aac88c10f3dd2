add_dependencies(urto_bench urto_cli)
target_compile_definitions(urto_bench PRIVATE URTO_COMMAND="$<TARGET_FILE:urto_cli>")
