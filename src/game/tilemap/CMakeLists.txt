lutin_module(tilemap LIBRARIES fmt::fmt)
