find_path(URTO_HIGHWAY_INCLUDE hwy/highway.h PATHS /usr/include /usr/local/include /opt/homebrew/include REQUIRED)
file(COPY ${URTO_HIGHWAY_INCLUDE}/hwy DESTINATION ${CMAKE_BINARY_DIR}/highway)
add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
target_include_directories(hwy::hwy INTERFACE ${CMAKE_BINARY_DIR}/highway)
