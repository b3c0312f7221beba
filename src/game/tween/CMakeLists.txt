find_package(fmt REQUIRED)
lutin_module(tween LIBRARIES fmt::fmt)
