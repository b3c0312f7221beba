lutin_tests(replay)
