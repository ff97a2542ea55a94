moonscope_tests(install)
add_dependencies(install_tests moonscope)
target_compile_definitions(install_tests PRIVATE MOONSCOPE_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The example's own project is built by a test. This puts it under our warnings and clang-tidy.
add_library(example_check OBJECT ${PROJECT_SOURCE_DIR}/examples/print_events/main.cpp)
moonscope_defaults(example_check)
target_link_libraries(example_check PRIVATE moonscope::trace)
