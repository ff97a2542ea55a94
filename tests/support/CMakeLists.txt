moonscope_library(test_support moonscope::record moonscope::player)
target_link_libraries(moonscope_test_support PRIVATE GTest::gmock)
# On its own, so that only the suites which call it link its test.
set_source_files_properties(installed_versions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(moonscope_test_support moonscope_workers)
target_compile_definitions(moonscope_test_support PRIVATE
  MOONSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
