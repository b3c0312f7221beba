find_package(nlohmann_json REQUIRED)
pkg_check_modules(data REQUIRED IMPORTED_TARGET GLOBAL pugixml zlib libzstd)
lutin_module(formats LIBRARIES fmt::fmt nlohmann_json::nlohmann_json PkgConfig::data)
