# A dependency comes from the system if it is there. Otherwise its source is fetched, and the part
# that urto uses is compiled into urto's own library, so an installed urto needs nothing more.
include(FetchContent)

# `find_package` for a compiled library, which a standalone build never takes from the system.
macro(urto_find_library_package)
  if(NOT URTO_STANDALONE)
    find_package(${ARGN} QUIET)
  endif()
endmacro()

# Sets `<name>_SOURCE_DIR`, without adding the library's own targets and install rules.
macro(urto_fetch_source name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
    SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(${name})
endmacro()

# Compiles a dependency's sources, the further arguments, into `target`.
function(urto_embed_sources target include_directory)
  target_include_directories(${target} SYSTEM PRIVATE ${include_directory})
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
endfunction()
