find_package(fmt REQUIRED)
lutin_module(particles LIBRARIES fmt::fmt lutin_simd)
