add_library(skyraid_library STATIC autopilot.cpp flight_scene.cpp resources.cpp scores.cpp waves.cpp world.cpp)
target_compile_options(skyraid_library PRIVATE ${LUTIN_WARNINGS})
target_link_libraries(skyraid_library PUBLIC lutin::lutin)

lutin_program(skyraid SOURCES main.cpp LIBRARIES skyraid_library)
target_sources(example_programs PRIVATE main.cpp)
target_link_libraries(example_programs PUBLIC skyraid_library)
