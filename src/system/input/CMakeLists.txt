find_package(fmt REQUIRED)
lutin_module(input LIBRARIES fmt::fmt)
