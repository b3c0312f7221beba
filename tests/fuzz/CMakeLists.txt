# Every build runs the targets on seeded mutations. With LUTIN_FUZZ, which needs Clang, each is a libFuzzer program too.
lutin_tests(fuzz)
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
target_sources(fuzz_tests PRIVATE ${sources})

if(LUTIN_FUZZ)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    lutin_program(fuzz-${name} SOURCES ${source})
    target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(fuzz-${name} PRIVATE LUTIN_FUZZ_TARGET=${name})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
