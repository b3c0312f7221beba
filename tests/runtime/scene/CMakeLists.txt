lutin_tests(scene)
