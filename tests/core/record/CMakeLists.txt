moonscope_tests(record moonscope::host nlohmann_json::nlohmann_json)

# A C module for the tests of --trust. It takes Lua's symbols from the worker that loads it.
add_library(test_c_module MODULE module/filler.cpp)
moonscope_defaults(test_c_module)
target_include_directories(test_c_module SYSTEM PRIVATE ${LUA5.4_HEADERS}/lua5.4)
add_dependencies(record_tests test_c_module)
target_compile_definitions(record_tests PRIVATE C_MODULE="$<TARGET_FILE:test_c_module>")
