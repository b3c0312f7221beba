lutin_tests(path)
