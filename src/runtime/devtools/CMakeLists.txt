find_package(fmt REQUIRED)
lutin_module(devtools LIBRARIES fmt::fmt)
