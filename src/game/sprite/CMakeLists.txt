find_package(fmt REQUIRED)
lutin_module(sprite LIBRARIES fmt::fmt)
