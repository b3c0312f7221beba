lutin_tests(cpu)
