lutin_tests(app)
