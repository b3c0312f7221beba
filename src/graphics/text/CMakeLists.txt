if(EMSCRIPTEN)
  set(libraries freetype2 harfbuzz libunibreak icu_bidi)
else()
  # FreeType 2.10, which pkg-config calls 23, has color layers. HarfBuzz 4 has fallbacks for metrics.
  set(libraries freetype2>=23 harfbuzz>=4 libunibreak fontconfig fribidi)
endif()
pkg_check_modules(text_libraries REQUIRED IMPORTED_TARGET GLOBAL ${libraries})
find_package(fmt REQUIRED)
lutin_module(text LIBRARIES PkgConfig::text_libraries fmt::fmt NATIVE bidi.cpp default_face.cpp system_fonts.cpp)

# The default face is a subset of Arimo, which has the metrics of Arial: what browsers use for sans-serif.
find_program(LUTIN_HB_SUBSET hb-subset REQUIRED)
find_path(LUTIN_ARIMO_FOLDER Arimo-Regular.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/croscore croscore google-arimo-fonts TTF
  DOC "The folder that holds Arimo's four styles (Debian: fonts-croscore)")
set(LUTIN_DEFAULT_FACE_CHARACTERS
  "20-17F,192,1A0-1B0,218-21B,2C6-2DD,300-30C,323,384-3CE,400-45F,490-4FF,5B0-5F4,1E9E,1EA0-1EF9,2000-266F,FFFD"
  CACHE STRING "The Unicode ranges that the default face keeps")

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/default-face)
foreach(style Regular Bold Italic BoldItalic)
  set(font ${LUTIN_ARIMO_FOLDER}/Arimo-${style}.ttf)
  set(subset ${PROJECT_BINARY_DIR}/default-face/${style}.ttf)
  # Only the copyright and the licence are kept of its names. Glyphs are hinted automatically, so its own hints go.
  add_custom_command(OUTPUT ${subset}
    COMMAND ${LUTIN_HB_SUBSET} ${font} --unicodes=${LUTIN_DEFAULT_FACE_CHARACTERS} --name-IDs=0,13,14 --no-hinting
            --notdef-outline --output-file=${subset}
    DEPENDS ${font}
    VERBATIM)
  lutin_embed(lutin_text ${subset})
endforeach()
