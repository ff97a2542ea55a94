moonscope_tests(record moonscope::host moonscope::player nlohmann_json::nlohmann_json)

# A C module for the tests of --trust. It takes Lua's symbols from the worker that loads it.
add_library(test_c_module MODULE module/filler.cpp)
moonscope_defaults(test_c_module)
target_include_directories(test_c_module SYSTEM PRIVATE ${LUA5.4_HEADERS}/lua5.4)
add_dependencies(record_tests test_c_module)
target_compile_definitions(record_tests PRIVATE C_MODULE="$<TARGET_FILE:test_c_module>")

# The bundled module, as each stock interpreter would load it.
get_property(workers GLOBAL PROPERTY MOONSCOPE_WORKERS)
foreach(worker IN LISTS workers)
  string(REPLACE worker- "" version ${worker})
  add_library(cdemo-${version} MODULE ${PROJECT_SOURCE_DIR}/examples/cdemo.c)
  set_target_properties(cdemo-${version} PROPERTIES
    PREFIX "" OUTPUT_NAME ${version} LIBRARY_OUTPUT_DIRECTORY cdemo)
  target_include_directories(cdemo-${version} PRIVATE $<TARGET_PROPERTY:${worker},INCLUDE_DIRECTORIES>)
  target_link_libraries(cdemo-${version} PRIVATE m)
  add_dependencies(record_tests cdemo-${version})
endforeach()
set_property(SOURCE bundled_module_test.cpp PROPERTY
  COMPILE_DEFINITIONS CDEMO_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cdemo")
