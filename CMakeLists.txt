cmake_minimum_required(VERSION 4.4)
project(lutin VERSION 0.1.0 DESCRIPTION "2D games and animation on the canvas drawing model" LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Lutin needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(LUTIN_DEVELOP "Build the examples, tools and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LUTIN_TESTS "Build the tests as well" ON)
option(LUTIN_INSTALL "Add the rules that install and package Lutin" ${PROJECT_IS_TOP_LEVEL})

include(cmake/targets.cmake)
include(cmake/game.cmake)
include(cmake/imgui.cmake)
include(cmake/licenses.cmake)

lutin_add_directories(src)

if(LUTIN_DEVELOP AND EMSCRIPTEN)
  lutin_add_directories(examples)
elseif(LUTIN_DEVELOP)
  enable_testing()
  lutin_add_directories(examples tools)
  if(LINUX AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    lutin_add_directories(bench)
  endif()
  if(LUTIN_TESTS)
    lutin_add_directories(tests)
  endif()
endif()

if(LUTIN_INSTALL)
  include(cmake/install.cmake)
endif()
