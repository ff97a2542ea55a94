moonscope_tests(window moonscope::window nlohmann_json::nlohmann_json)
target_compile_definitions(window_tests PRIVATE MOONSCOPE_PROGRAM="$<TARGET_FILE:moonscope>")
add_dependencies(window_tests moonscope)
