# Games in processes of their own, with real signals and real windows under Xvfb.
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  find_package(X11 REQUIRED)
  lutin_tests(process LIBRARIES X11::X11)
  target_compile_definitions(process_tests PRIVATE LUTIN_COMMAND="$<TARGET_FILE:lutin-command>")
  add_dependencies(process_tests lutin-command)
endif()
