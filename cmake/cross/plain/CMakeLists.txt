# Builds a few files of FOLDER into a static library, for packages whose own build does not suit.
cmake_minimum_required(VERSION 4.4)
project(plain C CXX)

# Gives each of `names`, a text, its files: NAME with any of `extensions`.
function(find_files names extensions)
  separate_arguments(${names})
  set(patterns "")
  foreach(name IN LISTS ${names})
    list(TRANSFORM extensions PREPEND "${FOLDER}/${name}." OUTPUT_VARIABLE more)
    list(APPEND patterns ${more})
  endforeach()
  file(GLOB ${names} ${patterns})
  return(PROPAGATE ${names})
endfunction()

list(POP_FRONT PLAIN name sources headers)
find_files(sources "c;cc;cpp")
find_files(headers h)
separate_arguments(DEFINE)

add_library(${name} STATIC ${sources})
target_include_directories(${name} PRIVATE ${FOLDER})
target_compile_definitions(${name} PRIVATE ${DEFINE})
install(TARGETS ${name})
install(FILES ${headers} DESTINATION include/${UNDER})
separate_arguments(MODULE)
foreach(module IN LISTS MODULE)
  file(WRITE ${PROJECT_BINARY_DIR}/${module}.pc
    "Name: ${module}\nDescription:\nVersion: 1\nCflags: -I${CMAKE_INSTALL_PREFIX}/include\n"
    "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endforeach()
