find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The library's target already has the name "lutin".
lutin_program(lutin-command SOURCES ${sources} LIBRARIES CLI11::CLI11 fmt::fmt)
set_target_properties(lutin-command PROPERTIES OUTPUT_NAME lutin)
if(LINUX) # It is packaged, and a system's own C++ library may be older than the compiler's.
  target_link_options(lutin-command PRIVATE -static-libstdc++ -static-libgcc)
endif()
target_include_directories(lutin-command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(lutin-command PRIVATE LUTIN_VERSION="${PROJECT_VERSION}")
# An installed copy finds the source in share/lutin.
file(WRITE ${PROJECT_BINARY_DIR}/lutin-source.txt "${PROJECT_SOURCE_DIR}")
