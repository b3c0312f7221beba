lutin_tests(camera)
