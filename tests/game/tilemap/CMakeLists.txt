lutin_tests(tilemap)
target_sources(tilemap_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/allocations.cpp ${PROJECT_SOURCE_DIR}/tests/graphics/canvas/fixture.cpp)
