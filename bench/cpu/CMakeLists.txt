target_sources(lutin-bench PRIVATE lutin.cpp rows.cpp scene.cpp skia.cpp)

find_package(blend2d QUIET)
if(blend2d_FOUND)
  target_sources(lutin-bench PRIVATE blend2d.cpp)
  target_link_libraries(lutin-bench PRIVATE blend2d::blend2d)
endif()

pkg_check_modules(cairo QUIET IMPORTED_TARGET GLOBAL cairo)
if(cairo_FOUND)
  target_sources(lutin-bench PRIVATE cairo.cpp)
  target_link_libraries(lutin-bench PRIVATE PkgConfig::cairo)
endif()
