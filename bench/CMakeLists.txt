# Each peer library is optional. The benchmark reports the ones that are missing.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lutin_program(lutin-bench SOURCES ${sources} LIBRARIES fmt::fmt)
target_include_directories(lutin-bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
find_file(LUTIN_BENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
target_compile_definitions(lutin-bench PRIVATE BENCH_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" BENCH_FONT="${LUTIN_BENCH_FONT}")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH suite_directory)
  add_subdirectory(${suite_directory})
endforeach()
