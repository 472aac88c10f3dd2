find_package(Threads REQUIRED)
target_link_libraries(urto_bench PRIVATE Threads::Threads)
