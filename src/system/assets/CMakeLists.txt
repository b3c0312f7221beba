find_package(fmt REQUIRED)
lutin_module(assets LIBRARIES fmt::fmt)
