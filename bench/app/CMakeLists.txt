target_sources(lutin-bench PRIVATE suite.cpp)
target_compile_definitions(lutin-bench PRIVATE BENCH_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The same small game for each framework, linked only with that framework. suite.cpp times them as processes.
function(add_app_backend name library)
  add_executable(lutin-bench-app-${name} ${name}.cpp)
  target_compile_features(lutin-bench-app-${name} PRIVATE cxx_std_23)
  target_link_libraries(lutin-bench-app-${name} PRIVATE ${library})
  set_target_properties(lutin-bench-app-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(lutin-bench lutin-bench-app-${name})
endfunction()

add_app_backend(lutin lutin::lutin)
add_app_backend(sdl2 SDL2::SDL2)

find_package(SFML 2.5 QUIET COMPONENTS graphics)
if(SFML_FOUND)
  add_app_backend(sfml sfml-graphics)
endif()

find_package(raylib QUIET)
if(raylib_FOUND)
  add_app_backend(raylib raylib)
endif()
