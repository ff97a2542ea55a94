moonscope_tests(replay)
