moonscope_tests(homework moonscope::homework)
add_dependencies(homework_tests moonscope)
