moonscope_tests(scene moonscope::export)
