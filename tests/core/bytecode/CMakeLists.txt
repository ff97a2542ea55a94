moonscope_tests(bytecode)
