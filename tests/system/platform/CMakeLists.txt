find_package(SDL2 REQUIRED)
lutin_tests(platform LIBRARIES SDL2::SDL2)
