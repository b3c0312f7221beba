find_package(fmt REQUIRED)
lutin_module(navigation LIBRARIES fmt::fmt)
