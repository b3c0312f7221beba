lutin_module(embed LIBRARIES fmt::fmt lutin_simd)
