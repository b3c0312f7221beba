lutin_tests(input)
