lutin_tests(navigation)
