lutin_tests(embed)
