moonscope_tests(stack)
