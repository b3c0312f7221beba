find_package(fmt REQUIRED)
# Debian's CMake package for glslang needs its command-line tools too, and other systems have no pkg-config file.
pkg_check_modules(spirv QUIET IMPORTED_TARGET GLOBAL spirv)
if(spirv_FOUND)
  set(compiler PkgConfig::spirv)
else()
  find_package(glslang REQUIRED)
  set(compiler glslang::SPIRV glslang::glslang)
endif()
lutin_module(shader LIBRARIES fmt::fmt lutin_simd ${compiler})
if(EMSCRIPTEN)
  # The module is optimized for size there, but the interpreter runs for every pixel.
  set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
endif()
