lutin_tests(ui)
