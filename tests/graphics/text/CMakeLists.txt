lutin_tests(text LIBRARIES PkgConfig::text_libraries)
target_sources(text_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/allocations.cpp)

find_file(LUTIN_TEST_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)
target_compile_definitions(text_tests PRIVATE LUTIN_TEST_FONT="${LUTIN_TEST_FONT}")
