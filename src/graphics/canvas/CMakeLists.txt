lutin_module(canvas LIBRARIES fmt::fmt PkgConfig::text_libraries)
# GCC pairs this file's doubles through the stack, and each such load then waits for two stores.
set_source_files_properties(images.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
