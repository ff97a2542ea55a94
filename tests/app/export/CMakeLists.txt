moonscope_tests(export moonscope::export)
