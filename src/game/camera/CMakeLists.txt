find_package(fmt REQUIRED)
lutin_module(camera LIBRARIES fmt::fmt)
