lutin_tests(formats LIBRARIES fmt::fmt PkgConfig::data)

# The tests of reading numbers need a locale with a decimal comma, and few systems have one installed.
find_program(LOCALEDEF localedef)
if(LOCALEDEF AND NOT CMAKE_CROSSCOMPILING AND NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
  execute_process(COMMAND ${LOCALEDEF} -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE OUTPUT_QUIET ERROR_QUIET)
endif()
target_compile_definitions(formats_tests PRIVATE LUTIN_TEST_LOCALES="${CMAKE_CURRENT_BINARY_DIR}"
  LUTIN_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
