moonscope_library(test_support moonscope::record moonscope::player)
add_dependencies(moonscope_test_support moonscope_workers)
target_compile_definitions(moonscope_test_support PRIVATE
  MOONSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
