target_sources(lutin-bench PRIVATE effect.cpp mesh.cpp)
target_link_libraries(lutin-bench PRIVATE SDL2::SDL2)
