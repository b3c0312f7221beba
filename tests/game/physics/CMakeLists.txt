lutin_tests(physics)
