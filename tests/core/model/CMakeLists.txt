moonscope_tests(model)
