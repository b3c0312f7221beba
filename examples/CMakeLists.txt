# A game loads its assets from the directory of its executable.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/bin/assets SYMBOLIC)

# Each source file in this directory is one executable.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  lutin_program(${name} SOURCES ${source})
endforeach()

# The examples that gallery.hpp declares are also built as a library, without their `main`.
add_library(example_programs STATIC plane.cpp mushrooms.cpp actor.cpp boundaries.cpp boxes.cpp flyer.cpp canvas_tour.cpp
  bunnymark.cpp effects.cpp lights.cpp gallery.cpp)
target_compile_definitions(example_programs PRIVATE IN_GALLERY)
target_compile_options(example_programs PRIVATE ${LUTIN_WARNINGS})
target_include_directories(example_programs PUBLIC .)
target_link_libraries(example_programs PUBLIC lutin::lutin)
target_link_libraries(gallery PRIVATE example_programs)

add_subdirectory(forager)
add_subdirectory(skyraid)

if(NOT EMSCRIPTEN)
  add_subdirectory(desktop)
  return()
endif()

# Each site contains only its own assets. The index page lists the examples that have a screenshot.
set(cards "")
foreach(name skyraid forager effects lights canvas_tour bunnymark plane mushrooms actor boundaries boxes flyer walk gallery)
  set(assets "")
  set(fonts "")
  if(name STREQUAL gallery)
    set(assets /)
  elseif(name STREQUAL skyraid)
    set(assets skyraid plane)
  elseif(name STREQUAL walk)
    set(assets hero.png)
  elseif(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets/${name})
    set(assets ${name})
  endif()
  if(name STREQUAL mushrooms)
    set(fonts "WenQuanYi Micro Hei")
  endif()
  lutin_add_site(${name} ${CMAKE_CURRENT_SOURCE_DIR}/assets assets "${assets}" "${fonts}")
  file(GLOB screenshot RELATIVE ${PROJECT_SOURCE_DIR}/docs/images ${PROJECT_SOURCE_DIR}/docs/images/${name}.*)
  if(screenshot AND NOT name STREQUAL gallery)
    configure_file(${PROJECT_SOURCE_DIR}/docs/images/${screenshot} ${PROJECT_BINARY_DIR}/site/${screenshot} COPYONLY)
    string(APPEND cards "<a href=\"${name}/index.html\"><img src=\"${screenshot}\" alt=\"\">${name}</a>\n")
  endif()
endforeach()
configure_file(gallery.html ${PROJECT_BINARY_DIR}/site/index.html @ONLY)
