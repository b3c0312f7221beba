# The library is one static archive, so a game links only the objects that it uses. Each folder of src/ adds its own
# sources and dependencies with lutin_module().

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # Lutin has no modules, and looking for them slows every build.
find_package(PkgConfig REQUIRED)

add_library(lutin_options INTERFACE)
target_compile_features(lutin_options INTERFACE cxx_std_23)
target_include_directories(lutin_options INTERFACE ${PROJECT_SOURCE_DIR}/include)
# Fused multiply-add rounds differently, so it would make runs and pixels depend on the processor.
target_compile_options(lutin_options INTERFACE -ffp-contract=off)

add_library(lutin STATIC)
add_library(lutin::lutin ALIAS lutin)
target_link_libraries(lutin PUBLIC lutin_options)

set(LUTIN_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Adds each directory that has a CMakeLists.txt, and searches the subdirectories of any other.
function(lutin_add_directories)
  foreach(directory IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH directory)
    if(EXISTS ${directory}/CMakeLists.txt)
      add_subdirectory(${directory})
    elseif(IS_DIRECTORY ${directory})
      file(GLOB children CONFIGURE_DEPENDS LIST_DIRECTORIES true ${directory}/*)
      list(FILTER children EXCLUDE REGEX "/node_modules$")
      lutin_add_directories(${children})
    endif()
  endforeach()
endfunction()

# lutin_module(NAME [LIBRARIES targets...] [NATIVE files...]) compiles the current folder into the library. For a browser,
# its folder web/ takes the place of the NATIVE files.
function(lutin_module name)
  cmake_parse_arguments(arg "" "" "LIBRARIES;NATIVE" ${ARGN})
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  if(EMSCRIPTEN)
    list(REMOVE_ITEM sources ${arg_NATIVE})
  else()
    list(FILTER sources EXCLUDE REGEX ^web/)
  endif()
  add_library(lutin_${name} OBJECT ${sources})
  target_include_directories(lutin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(lutin_${name} PRIVATE ${LUTIN_WARNINGS} -fno-math-errno)
  # A project that names no build type would otherwise get a renderer too slow to play with.
  target_compile_options(lutin_${name} PRIVATE $<$<CONFIG:>:-O2>)
  if(EMSCRIPTEN AND NOT name MATCHES "^(canvas|cpu|display_list|path|sprite|camera|physics|navigation|particles|tween)$")
    target_compile_options(lutin_${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Oz>) # Players wait for each byte.
  endif()
  target_link_libraries(lutin_${name} PRIVATE lutin_options ${arg_LIBRARIES})
  target_sources(lutin PRIVATE $<TARGET_OBJECTS:lutin_${name}>)
  target_link_libraries(lutin PRIVATE ${arg_LIBRARIES})
endfunction()

# lutin_optimize_for_size(FILES...) is for sources that run once and are mostly a library's templates.
function(lutin_optimize_for_size)
  if(NOT EMSCRIPTEN) # There their whole module is optimized for size.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -Os)
  endif()
endfunction()

# lutin_embed(TARGET FILE) lets the target's sources include FILE.inc, which is the file's bytes as a string literal.
function(lutin_embed target file)
  cmake_path(GET file FILENAME name)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${name}.inc -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# lutin_program(NAME SOURCES files... [LIBRARIES targets...]) builds a program on the public API into bin/.
function(lutin_program name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE ${LUTIN_WARNINGS})
  target_link_libraries(${name} PRIVATE lutin::lutin ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# lutin_tests(NAME [LIBRARIES targets...]) builds the current folder into NAME_tests, which may see src/.
function(lutin_tests name)
  cmake_parse_arguments(arg "" "" "LIBRARIES" ${ARGN})
  find_package(GTest REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  # Tests spend their time in the library, so optimising them would only slow the build.
  target_compile_options(${name}_tests PRIVATE ${LUTIN_WARNINGS} -O0)
  target_link_libraries(${name}_tests PRIVATE lutin::lutin GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
