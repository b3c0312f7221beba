# cmake -P libraries.cmake builds whatever is missing of the libraries that Lutin needs in a browser.
cmake_minimum_required(VERSION 4.4)
include("${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake")
lutin_build_libraries(web fontconfig)
