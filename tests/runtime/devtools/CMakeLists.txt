lutin_tests(devtools)
