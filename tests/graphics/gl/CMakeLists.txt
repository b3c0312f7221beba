lutin_tests(gl LIBRARIES example_programs)
# The examples look for their assets beside the program.
set_target_properties(gl_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
