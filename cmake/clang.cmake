# Clang with the standard library of the default g++. Unaided it takes the system's, which may
# predate C++23.
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
find_program(URTO_CLANGXX NAMES clang++-22 clang++ REQUIRED)
set(CMAKE_CXX_COMPILER ${URTO_CLANGXX})
if(CMAKE_HOST_LINUX)
  execute_process(COMMAND g++ -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET libgcc PARENT_PATH gcc_directory)
  cmake_path(NORMAL_PATH gcc_directory)
  list(APPEND CMAKE_CXX_COMPILER --gcc-install-dir=${gcc_directory})
endif()
