# Toolchain for the npm package: Clang with wasi-libc and libc++, as Debian packages them.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ REQUIRED)
# Clang deprecates this triple for wasm32-wasip1, but Debian installs the libraries only under it.
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_FLAGS_INIT
  "-DHWY_COMPILE_ONLY_STATIC -msimd128 -fno-exceptions -fno-rtti -fno-threadsafe-statics -flto -Qunused-arguments -Wno-deprecated")
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG" CACHE STRING "")

# The linker needs no index, and the host's archiver may be too old to make one for this bitcode.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "<CMAKE_AR> qcS <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()

# Only Highway's headers are needed, without the host's other headers that lie beside them.
set(hwy_DIR ${CMAKE_CURRENT_LIST_DIR}/../bindings/js/wasm CACHE PATH "")
