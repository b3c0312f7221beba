# cmake -P libraries.cmake builds whatever is missing of the libraries that Lutin needs on Windows.
cmake_minimum_required(VERSION 4.4)
include("${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake")
lutin_build_libraries(windows mingw-w64-common meson make gperf libegl-dev libgles-dev)
