find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

lutin_program(canvas-play SOURCES image_comparison.cpp main.cpp members.cpp player.cpp value.cpp
  LIBRARIES CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# Scripts run through the public API. Only file I/O and the thread and SIMD limits use internal headers.
target_include_directories(canvas-play PRIVATE ${PROJECT_SOURCE_DIR}/src)
# The run time is spent in the library, so optimizing the dispatch tables would only slow the build.
set_source_files_properties(main.cpp members.cpp player.cpp PROPERTIES COMPILE_OPTIONS -O0)
