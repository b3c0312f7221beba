lutin_tests(examples LIBRARIES example_programs)
target_sources(examples_tests PRIVATE ../allocations.cpp)
# The executable goes in the directory that has the examples' assets.
set_target_properties(examples_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME programs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${PROJECT_BINARY_DIR}/bin)
endif()
