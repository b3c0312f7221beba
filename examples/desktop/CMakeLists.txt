# These examples own their main loop or need a third-party library, so they are desktop-only.
lutin_program(own_loop SOURCES own_loop.cpp)

find_package(OpenGL QUIET COMPONENTS OpenGL)
if(TARGET OpenGL::OpenGL)
  lutin_program(embed SOURCES embed.cpp LIBRARIES SDL2::SDL2 OpenGL::OpenGL)
endif()

if(TARGET lutin::imgui)
  lutin_program(imgui SOURCES imgui.cpp LIBRARIES lutin::imgui)
endif()

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
  lutin_program(physics SOURCES physics.cpp LIBRARIES box2d::box2d)
endif()
