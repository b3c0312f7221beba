lutin_tests(core)
