if(NOT TARGET urto_assets OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Turns the C++ blocks of every page into a test, so that the docs cannot go stale.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/gather_snippets.py snippets.cpp ${pages}
  DEPENDS gather_snippets.py ${pages})

add_executable(docs_snippets snippets.cpp)
set_target_properties(docs_snippets PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(docs_snippets PRIVATE $<IF:$<BOOL:${MSVC}>,/UNDEBUG,-UNDEBUG$<SEMICOLON>-O0>)
target_link_libraries(docs_snippets PRIVATE urto::assets)
add_test(NAME Docs.snippets COMMAND docs_snippets WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Docs.links COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${pages})
