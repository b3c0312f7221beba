find_package(fmt REQUIRED)
lutin_module(replay LIBRARIES fmt::fmt)
