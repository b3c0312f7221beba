find_package(fmt REQUIRED)
lutin_module(ui LIBRARIES fmt::fmt PkgConfig::text_libraries)
