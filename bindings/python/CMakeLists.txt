find_package(Python 3.15 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

urto_sources(binding_sources src)
urto_sources(pygame_sources pygame)
nanobind_add_module(_urto NOMINSIZE NB_SUPPRESS_WARNINGS ${binding_sources} ${pygame_sources})
urto_configure(_urto)
urto_link_cxx_runtime(_urto)
target_include_directories(_urto PRIVATE .)
target_compile_definitions(_urto PRIVATE URTO_VERSION="${PROJECT_VERSION}")
target_link_libraries(_urto PRIVATE urto::urto urto::assets Threads::Threads)
if(NOT MSVC)
  target_compile_options(_urto PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
if(LINUX)
  # Calls into the core are direct, and another copy of urto in the process cannot interpose them.
  target_link_options(_urto PRIVATE -Wl,--exclude-libs,ALL)
endif()

# The stub generator imports what annotations name, and must not find an urto that is installed.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/stub_imports/urto.py "")
nanobind_add_stub(urto_python MODULE _urto OUTPUT _urto.pyi INCLUDE_PRIVATE
  PYTHON_PATH $<TARGET_FILE_DIR:_urto> ${CMAKE_CURRENT_BINARY_DIR}/stub_imports DEPENDS _urto)

install(TARGETS _urto LIBRARY DESTINATION urto COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_urto.pyi DESTINATION urto COMPONENT python)
if(URTO_NOTICES)
  install(DIRECTORY ${URTO_NOTICES}/ DESTINATION urto/licenses COMPONENT python)
endif()
