if(NOT EMSCRIPTEN)
  # All three are under the LGPL, so they are linked as shared libraries.
  pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
  pkg_check_modules(mpg123 REQUIRED IMPORTED_TARGET GLOBAL libmpg123>=1.27) # It needs no mpg123_init.
  pkg_check_modules(xmp REQUIRED IMPORTED_TARGET GLOBAL libxmp>=4.5)
  set(decoders PkgConfig::sndfile PkgConfig::mpg123 PkgConfig::xmp)
endif()
lutin_module(audio LIBRARIES fmt::fmt Threads::Threads ${decoders}
  NATIVE chain_decoder.cpp module_decoder.cpp mpeg_decoder.cpp recordings.cpp sndfile_decoder.cpp)
