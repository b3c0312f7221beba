lutin_tests(assets)
