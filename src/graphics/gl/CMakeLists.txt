find_package(fmt REQUIRED)
# Only the OpenGL header is needed. Functions are loaded from the context, so a game starts without a GL driver.
find_path(LUTIN_GLES_HEADERS GLES3/gl3.h REQUIRED)
lutin_module(gl LIBRARIES fmt::fmt)
target_include_directories(lutin_gl SYSTEM PRIVATE ${LUTIN_GLES_HEADERS})

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
foreach(shader IN LISTS shaders)
  lutin_embed(lutin_gl ${shader})
endforeach()
