# Lutin's libraries for the browser. All are linked statically, so none may be under the LGPL. They are built small,
# since every player downloads them.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.cmake)
project(lutin_web_libraries C CXX)

set(prefix ${LUTIN_WEB_PREFIX})
set(c_flags "-Oz -DNDEBUG ${LUTIN_WEB_FLAGS}")
set(cxx_flags "${c_flags}")
set(link_flags -O1) # Anything more runs the slow optimiser on each.
include(../cross/library.cmake)

library(libpng1.6 AFTER zlib OPTIONS PNG_SHARED=OFF PNG_TESTS=OFF PNG_EXECUTABLES=OFF PNG_HARDWARE_OPTIMIZATIONS=OFF
  M_LIBRARY= AWK=)
library(libwebp PLAIN webp "src/dec/* src/demux/* src/utils/* src/dsp/alpha_processing src/dsp/cpu src/dsp/dec src/dsp/dec_clip_tables src/dsp/filters src/dsp/lossless src/dsp/rescaler src/dsp/upsampling src/dsp/yuv"
  "src/webp/*" OPTIONS UNDER=webp "MODULE=libwebp libwebpdemux")

# Only the parts of FreeType that read TrueType and OpenType.
file(WRITE ${prefix}/include/freetype_modules.h "FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
library(freetype AFTER libpng1.6 OPTIONS FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BZIP2=ON FT_DISABLE_BROTLI=ON
  "CMAKE_C_FLAGS=${c_flags} -I${prefix}/include -DFT_CONFIG_MODULES_H='<freetype_modules.h>'")
library(harfbuzz FOLDER src PLAIN harfbuzz harfbuzz "hb hb-*" OPTIONS MODULE=harfbuzz
  "DEFINE=HB_NO_MT HB_NO_MMAP HB_NO_GETENV HB_NO_SETLOCALE HB_NO_ATEXIT HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_DRAW HB_NO_HINTING HB_NO_OT_FONT_GLYPH_NAMES HB_NO_VERTICAL")
# Only its bidirectional algorithm, in place of FriBidi.
library(icu FOLDER source/common PLAIN icu_bidi "ubidi ubidiln ubidi_props utrie2 cmemory" "unicode/*"
  OPTIONS MODULE=icu_bidi UNDER=unicode "DEFINE=U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION")
configure_file(${LUTIN_EMSCRIPTEN}/LICENSE ${prefix}/licenses/emscripten.txt COPYONLY)
