lutin_module(path LIBRARIES fmt::fmt lutin_simd)
