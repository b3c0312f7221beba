lutin_tests(storage)
