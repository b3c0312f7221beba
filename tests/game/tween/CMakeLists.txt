lutin_tests(tween)
