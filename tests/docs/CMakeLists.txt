if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize") # It runs none of the code.
  find_package(Python3 REQUIRED)
  add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${CMAKE_CXX_COMPILER})
endif()
