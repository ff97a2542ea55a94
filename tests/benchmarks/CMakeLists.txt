require_package(benchmark libbenchmark-dev)

add_library(empty_hook MODULE EXCLUDE_FROM_ALL floor/empty_hook.cpp)
moonscope_defaults(empty_hook)
target_include_directories(empty_hook SYSTEM PRIVATE ${LUA5.4_HEADERS}/lua5.4)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
moonscope_defaults(benchmarks)
target_compile_options(benchmarks PRIVATE -O0)
target_link_libraries(benchmarks PRIVATE moonscope::test_support moonscope::window benchmark::benchmark)
target_compile_definitions(benchmarks PRIVATE
  PROGRAM="$<TARGET_FILE:moonscope>" EMPTY_HOOK="$<TARGET_FILE:empty_hook>")
add_dependencies(benchmarks moonscope empty_hook)
