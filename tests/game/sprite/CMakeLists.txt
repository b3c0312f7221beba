lutin_tests(sprite)
