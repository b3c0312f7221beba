# Debian packages no library for MinGW, so this project builds Lutin's from Debian's source packages, with the licence of
# each. It installs them where toolchain.cmake looks.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.cmake)
project(lutin_windows_libraries C CXX)

set(prefix ${LUTIN_WINDOWS_PREFIX})
# These sources were written for an older GCC.
set(old_c "-std=gnu17 -fpermissive")
set(c_flags "-O2 ${old_c}")
set(cxx_flags "-O2 -include cstdint")
include(../cross/library.cmake)
find_program(meson meson REQUIRED)
file(WRITE ${PROJECT_BINARY_DIR}/meson.ini "
[binaries]
c = '${CMAKE_C_COMPILER}'
ar = '${CMAKE_AR}'
strip = '${CMAKE_STRIP}'
windres = '${CMAKE_RC_COMPILER}'
pkgconfig = 'pkg-config'
[built-in options]
c_args = '${old_c}'
[properties]
pkg_config_libdir = '${prefix}/lib/pkgconfig'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
")

# A library that needs others is a DLL, which brings them along by itself. No code under the LGPL is linked statically
# into a game.
set(dll BUILD_SHARED_LIBS=ON)
library(libpng1.6 AFTER zlib OPTIONS PNG_STATIC=OFF PNG_TESTS=OFF PNG_EXECUTABLES=OFF)
set(no_webp_tools ANIM_UTILS CWEBP DWEBP EXTRAS GIF2WEBP IMG2WEBP VWEBP WEBPINFO WEBPMUX)
list(TRANSFORM no_webp_tools REPLACE ".+" "WEBP_BUILD_\\0=OFF")
library(libwebp OPTIONS ${dll} ${no_webp_tools})
library(cgif MESON OPTIONS default_library=static tests=false)
library(expat FOLDER expat OPTIONS EXPAT_BUILD_DOCS=OFF
  EXPAT_BUILD_EXAMPLES=OFF EXPAT_BUILD_TESTS=OFF EXPAT_BUILD_TOOLS=OFF)
# Debian's patches expect this to have a value, which only the Autoconf build gives it.
file(READ ${sources}/expat/expat/expat_config.h.cmake settings)
if(settings MATCHES "define XML_DTD\n")
  string(REPLACE "define XML_DTD\n" "define XML_DTD 1\n" settings "${settings}")
  file(WRITE ${sources}/expat/expat/expat_config.h.cmake "${settings}")
endif()
library(brotli OPTIONS BROTLI_DISABLE_TESTS=ON)
library(freetype AFTER libpng1.6 brotli OPTIONS ${dll} FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BZIP2=ON)
library(harfbuzz AFTER freetype OPTIONS ${dll} HB_HAVE_FREETYPE=ON HB_BUILD_SUBSET=OFF)
library(fontconfig MESON AFTER freetype expat OPTIONS doc=disabled nls=disabled tests=disabled tools=disabled cache-build=disabled)
library(fribidi MESON OPTIONS docs=false)
library(libogg OPTIONS BUILD_SHARED_LIBS=OFF INSTALL_DOCS=OFF) # As a DLL, it has one name and is asked for by another.
library(libvorbis AFTER libogg)
library(flac AFTER libogg OPTIONS ${dll} BUILD_CXXLIBS=OFF BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF BUILD_DOCS=OFF
  INSTALL_MANPAGES=OFF WITH_STACK_PROTECTOR=OFF WITH_FORTIFY_SOURCE=OFF)
library(opus AUTOCONF OPTIONS --disable-static --disable-doc --disable-extra-programs --disable-stack-protector
  CPPFLAGS=-D_FORTIFY_SOURCE=0)
library(mpg123 AUTOCONF OPTIONS --with-cpu=generic_fpu --with-audio=dummy)
library(lame AUTOCONF OPTIONS --disable-shared --disable-frontend --disable-decoder)
library(libsndfile AFTER libvorbis flac opus mpg123 lame OPTIONS ${dll} BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF
  INSTALL_MANPAGES=OFF)
library(libxmp AUTOCONF IN_SOURCE OPTIONS --disable-depackers --disable-prowizard)
library(libsdl2 OPTIONS SDL_STATIC=OFF SDL_TEST=OFF)
library(googletest)

# OpenGL's headers are the same on every system.
file(COPY /usr/include/EGL /usr/include/GLES3 /usr/include/KHR DESTINATION ${prefix}/include)

# The licence of MinGW's runtime, which is in every program.
configure_file(/usr/share/doc/mingw-w64-common/copyright ${prefix}/licenses/mingw-w64.txt COPYONLY)

# Some of the libraries use the compiler's own DLL.
configure_file(${LUTIN_MINGW}/x86_64-w64-mingw32/lib/libgcc_s_seh-1.dll ${prefix}/bin/libgcc_s_seh-1.dll COPYONLY)
configure_file(${LUTIN_MINGW}/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION ${prefix}/licenses/libgcc.txt COPYONLY)
