moonscope_tests(objects)
