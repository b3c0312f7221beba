lutin_module(cpu LIBRARIES fmt::fmt lutin_simd)
