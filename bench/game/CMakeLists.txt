target_sources(lutin-bench PRIVATE boss.cpp hour.cpp)
target_link_libraries(lutin-bench PRIVATE example_programs)
