# Each library comes from the system if it is there. Otherwise its source is fetched and the part
# that we use is compiled into urto_assets, so an installed urto needs nothing more.

# Sets `<name>_SOURCE_DIR`, without adding the library's own targets and install rules.
macro(urto_fetch_source name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
    SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(${name})
endmacro()

function(urto_compile_in include_dir)
  target_include_directories(urto_assets SYSTEM PRIVATE ${include_dir})
  target_sources(urto_assets PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
endfunction()

# The packages that urto-config.cmake has to find again.
set(linked_packages "")
macro(urto_link_package package target)
  target_link_libraries(urto_assets PRIVATE ${target})
  list(APPEND linked_packages ${package})
endmacro()

find_path(URTO_STB_DIR stb_image_write.h PATH_SUFFIXES stb DOC "The folder that holds stb_image.h")
if(NOT URTO_STB_DIR)
  urto_fetch_source(urto_stb nothings/stb 5736b15f7ea0ffb08dd38af21067c314d6a3aae9)
  set(URTO_STB_DIR ${urto_stb_SOURCE_DIR})
  set(URTO_STB_DIR ${URTO_STB_DIR} PARENT_SCOPE)
endif()
target_include_directories(urto_assets SYSTEM PRIVATE ${URTO_STB_DIR})

find_package(nlohmann_json 3.10 CONFIG QUIET GLOBAL)
if(NOT TARGET nlohmann_json::nlohmann_json)
  FetchContent_Declare(nlohmann_json
    GIT_REPOSITORY https://github.com/nlohmann/json.git GIT_TAG v3.11.3 GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(nlohmann_json)
endif()
target_link_libraries(urto_assets PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

find_package(pugixml 1.11 CONFIG QUIET)
if(pugixml_FOUND)
  urto_link_package(pugixml pugixml::pugixml)
else()
  urto_fetch_source(urto_pugixml zeux/pugixml v1.14)
  urto_compile_in(${urto_pugixml_SOURCE_DIR}/src ${urto_pugixml_SOURCE_DIR}/src/pugixml.cpp)
endif()

find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  urto_link_package(ZLIB ZLIB::ZLIB)
else()
  urto_fetch_source(urto_zlib madler/zlib v1.3.1)
  set(zlib_sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
  list(TRANSFORM zlib_sources PREPEND ${urto_zlib_SOURCE_DIR}/)
  urto_compile_in(${urto_zlib_SOURCE_DIR} ${zlib_sources})
  target_compile_definitions(urto_assets PRIVATE Z_PREFIX)
endif()

find_package(zstd CONFIG QUIET)
if(TARGET zstd::libzstd_shared)
  urto_link_package(zstd zstd::libzstd_shared)
elseif(TARGET zstd::libzstd_static)
  urto_link_package(zstd zstd::libzstd_static)
else()
  urto_fetch_source(urto_zstd facebook/zstd v1.5.6)
  file(GLOB zstd_sources ${urto_zstd_SOURCE_DIR}/lib/common/*.c ${urto_zstd_SOURCE_DIR}/lib/decompress/*.c)
  urto_compile_in(${urto_zstd_SOURCE_DIR}/lib ${zstd_sources})
  target_compile_definitions(urto_assets PRIVATE ZSTD_DISABLE_ASM)
endif()

set(URTO_ASSETS_PACKAGES ${linked_packages} CACHE INTERNAL "")
