find_package(fmt REQUIRED)
lutin_module(physics LIBRARIES fmt::fmt)
