lutin_tests(capture)
