find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
lutin_module(storage LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)
lutin_optimize_for_size(json.cpp)
