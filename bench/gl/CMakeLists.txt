target_sources(lutin-bench PRIVATE suite.cpp)

# Mesa reads its environment variables once, and the peers cannot share a GL context, so each backend is a separate
# executable.
add_library(gl_backend STATIC backend.cpp ../cpu/scene.cpp ../harness.cpp)
target_include_directories(gl_backend PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gl_backend PUBLIC BENCH_FONT="${LUTIN_BENCH_FONT}")
target_compile_options(gl_backend PRIVATE ${LUTIN_WARNINGS})
target_link_libraries(gl_backend PUBLIC lutin::lutin fmt::fmt)

function(add_gl_backend name)
  lutin_program(lutin-bench-${name} SOURCES ${name}.cpp LIBRARIES gl_backend ${ARGN})
  add_dependencies(lutin-bench lutin-bench-${name})
endfunction()

add_gl_backend(lutin)
add_gl_backend(sdl2 SDL2::SDL2)

find_package(SFML 2.5 QUIET COMPONENTS graphics)
if(SFML_FOUND)
  add_gl_backend(sfml sfml-graphics)
endif()

find_package(raylib QUIET)
if(raylib_FOUND)
  add_gl_backend(raylib raylib)
endif()
