add_library(forager_library STATIC game.cpp level_scene.cpp light_map.cpp resources.cpp world.cpp)
target_compile_options(forager_library PRIVATE ${LUTIN_WARNINGS})
target_link_libraries(forager_library PUBLIC lutin::lutin)
target_link_libraries(example_programs PUBLIC forager_library)

lutin_program(forager SOURCES main.cpp LIBRARIES forager_library)
if(NOT EMSCRIPTEN)
  lutin_program(forager-planner SOURCES planner.cpp LIBRARIES forager_library)
endif()
