lutin_tests(shader)
target_sources(shader_tests PRIVATE ../canvas/fixture.cpp ${PROJECT_SOURCE_DIR}/tests/allocations.cpp)
