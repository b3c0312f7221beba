lutin_tests(particles)
