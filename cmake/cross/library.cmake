# Builds libraries for another platform from Debian's source packages, with the licence of each, into ${prefix}. This file
# has those that every platform builds alike. The platform sets `c_flags` and `cxx_flags`, and `link_flags` for the
# programs with which a library tries its tools.
include(ExternalProject)
set(sources ${LUTIN_CACHE}/sources)

# library(PACKAGE [MESON | AUTOCONF] [IN_SOURCE] [FOLDER folder] [PLAIN name sources headers] [AFTER packages...]
#         [OPTIONS name=value...])
# IN_SOURCE is for a package that does not support a separate build directory.
function(library package)
  cmake_parse_arguments(arg "MESON;AUTOCONF;IN_SOURCE" "FOLDER" "PLAIN;AFTER;OPTIONS" ${ARGN})
  execute_process(COMMAND bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sources.sh ${sources} ${package} COMMAND_ERROR_IS_FATAL ANY)
  if(NOT package STREQUAL googletest)
    configure_file(${sources}/${package}/debian/copyright ${prefix}/licenses/${package}.txt COPYONLY)
  endif()
  set(source ${sources}/${package}/${arg_FOLDER})
  if(arg_PLAIN)
    list(JOIN arg_PLAIN "|" plain)
    list(APPEND arg_OPTIONS FOLDER=${source} PLAIN=${plain})
    set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plain)
  endif()
  set(install ninja install)
  if(NOT arg_AUTOCONF)
    list(TRANSFORM arg_OPTIONS PREPEND -D)
  endif()
  if(arg_AUTOCONF)
    # Debian's patches make the generated files look stale, so nothing may try to make them again.
    cmake_path(GET CMAKE_C_COMPILER PARENT_PATH tools)
    set(with_tools ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${tools})
    set(install ${with_tools} make install AUTOCONF=: AUTOHEADER=: AUTOMAKE=: ACLOCAL=:)
    set(configure ${with_tools} ${source}/configure --host=x86_64-w64-mingw32 --prefix=${prefix} "CFLAGS=${c_flags}")
  elseif(arg_MESON)
    set(configure ${meson} setup . ${source} --cross-file ${PROJECT_BINARY_DIR}/meson.ini --prefix ${prefix} --libdir lib
                  --buildtype plain -Doptimization=2 --wrap-mode nodownload)
  else()
    # The cache outlives a change of recipe, so nothing may stay from an earlier configuration.
    set(configure ${CMAKE_COMMAND} --fresh ${source} -G Ninja --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${prefix}
                  -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=${c_flags}" "-DCMAKE_CXX_FLAGS=${cxx_flags}"
                  "-DCMAKE_EXE_LINKER_FLAGS=${link_flags}"
                  -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_TESTING=OFF
                  -DCMAKE_POLICY_VERSION_MINIMUM=3.5) # Several ask for a CMake older than that.
  endif()
  ExternalProject_Add(${package} SOURCE_DIR ${source} BUILD_IN_SOURCE ${arg_IN_SOURCE} DEPENDS ${arg_AFTER} LIST_SEPARATOR |
    CONFIGURE_COMMAND ${configure} ${arg_OPTIONS} BUILD_COMMAND "" INSTALL_COMMAND ${install}
    LOG_CONFIGURE ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

library(zlib PLAIN z "adler32 compress crc32 deflate infback inffast inflate inftrees trees uncompr zutil" "zlib zconf"
  OPTIONS MODULE=zlib)
library(giflib PLAIN gif "dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray" gif_lib)
library(libunibreak FOLDER src PLAIN unibreak "linebreak linebreakdata linebreakdef wordbreak"
  "linebreak linebreakdef wordbreak" OPTIONS MODULE=libunibreak)
set(zstd_parts "common/* decompress/*")
if(WIN32) # Its tests make compressed maps.
  string(APPEND zstd_parts " compress/*")
endif()
library(libzstd FOLDER lib PLAIN zstd ${zstd_parts} "zstd zstd_errors" OPTIONS MODULE=libzstd DEFINE=ZSTD_DISABLE_ASM)
library(libjpeg-turbo OPTIONS ENABLE_SHARED=OFF WITH_TURBOJPEG=OFF WITH_SIMD=OFF CMAKE_INSTALL_LIBDIR=${prefix}/lib)
library(fmtlib OPTIONS FMT_DOC=OFF FMT_TEST=OFF)
library(highway OPTIONS HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
library(fast-float)
library(pugixml)
library(nlohmann-json3 OPTIONS JSON_BuildTests=OFF)
library(cli11 OPTIONS CLI11_BUILD_DOCS=OFF CLI11_BUILD_EXAMPLES=OFF CLI11_BUILD_TESTS=OFF)
library(spirv-headers OPTIONS SPIRV_HEADERS_SKIP_EXAMPLES=ON)
library(glslang OPTIONS ENABLE_GLSLANG_BINARIES=OFF ENABLE_HLSL=OFF ENABLE_OPT=OFF ENABLE_SPVREMAPPER=OFF ENABLE_CTEST=OFF
  ENABLE_PCH=OFF BUILD_EXTERNAL=OFF CMAKE_UNITY_BUILD=ON)
file(WRITE ${prefix}/lib/pkgconfig/spirv.pc "Name: spirv\nDescription:\nVersion: 1\nCflags: -I${prefix}/include\n"
  "Libs: -L${prefix}/lib -lSPIRV -lglslang -lMachineIndependent -lGenericCodeGen -lOGLCompiler -lOSDependent\n")
