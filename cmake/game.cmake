# lutin_game(NAME SOURCES files... [ASSETS directory] [ICON file.png] [FONTS families...] [ID text]) builds a game that `lutin pack` can ship.
# Its assets, by default the folder "assets", appear beside its program. A browser has no fonts but those of FONTS.
# ID identifies its saved values, and defaults to PROJECT_NAME.NAME.
include("${CMAKE_CURRENT_LIST_DIR}/web/game.cmake")

function(lutin_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS;ICON;ID" "SOURCES;FONTS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Write lutin_game(${name} SOURCES files... [ASSETS directory] [ICON file.png] [FONTS families...] [ID text])")
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE lutin::lutin)
  # Leaving fields out is how Lutin's option structs are meant to be written.
  target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.lutin")

  if(NOT DEFINED arg_ID)
    set(arg_ID "${PROJECT_NAME}.${name}")
  endif()
  # The linker takes this in place of the library's own.
  file(CONFIGURE OUTPUT "${generated}/id.cpp" @ONLY CONTENT
    "namespace lutin::detail { extern const char* const default_game_id = R\"lutin(@arg_ID@)lutin\"; }\n")
  target_sources(${name} PRIVATE "${generated}/id.cpp")

  set(assets "")
  set(link "")
  if(arg_ASSETS OR IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/assets")
    if(NOT arg_ASSETS)
      set(arg_ASSETS assets)
    endif()
    get_filename_component(assets "${arg_ASSETS}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${assets}")
      message(FATAL_ERROR "lutin_game: there is no directory ${assets}")
    endif()
    get_filename_component(link "${assets}" NAME)
    if(NOT link STREQUAL "assets")
      # The linker takes this in place of the library's own.
      file(CONFIGURE OUTPUT "${generated}/folder.cpp" @ONLY CONTENT
        "namespace lutin::detail { extern const char* const assets_directory = R\"lutin(@link@)lutin\"; }\n")
      target_sources(${name} PRIVATE "${generated}/folder.cpp")
    endif()
    if(NOT EMSCRIPTEN AND NOT assets STREQUAL "${CMAKE_CURRENT_BINARY_DIR}/${link}")
      # A link lets a running game reload a file that is saved. Making one takes special rights on Windows.
      set(place $<IF:$<BOOL:${CMAKE_HOST_WIN32}>,copy_directory,create_symlink>)
      add_custom_command(TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E ${place} "${assets}" "$<TARGET_FILE_DIR:${name}>/${link}")
    endif()
  endif()

  if(EMSCRIPTEN)
    lutin_add_site(${name} "${assets}" "${link}" / "${arg_FONTS}")
  elseif(WIN32)
    if(NOT arg_ICON)
      set(arg_ICON "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/starter/icon.png")
    endif()
    _lutin_add_resources(${name} "${generated}" "${arg_ICON}")
  endif()

  if(LUTIN_PACK)
    # The linker takes this in place of the library's own.
    file(CONFIGURE OUTPUT "${generated}/packed.cpp" CONTENT "namespace lutin::detail { extern const bool packed = true; }\n")
    target_sources(${name} PRIVATE "${generated}/packed.cpp")
    target_link_options(${name} PRIVATE -s)
    set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE ON)
    if(NOT WIN32 AND NOT EMSCRIPTEN)
      # The player's own libraries come before the spare ones, since the player's graphics driver may need them. Only
      # the old kind of search path also serves the libraries that others load.
      set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
        INSTALL_RPATH "$ORIGIN/lib;/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE};/usr/lib64;/usr/lib;$ORIGIN/lib/spare")
      target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
      target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc) # The player's are older than the compiler's.
    endif()
    file(GENERATE OUTPUT "${LUTIN_PACK}/${name}.cmake" CONTENT
      "ship(${name} [[$<TARGET_FILE:${name}>]] [[${assets}]] [[$<TARGET_PROPERTY:lutin::lutin,LUTIN_LICENSES>]])\n")
  endif()
endfunction()

# Gives a Windows program its icon, and UTF-8 for its command line and file names.
function(_lutin_add_resources name folder icon)
  get_filename_component(icon "${icon}" ABSOLUTE)
  file(READ "${icon}" header LIMIT 24 HEX)
  if(NOT header MATCHES "^89504e47.*(000000(..)|00000100)(000000(..)|00000100)$")
    message(FATAL_ERROR "lutin_game: ${icon} must be a PNG of at most 256 x 256 pixels")
  endif()
  set(sides "0x00${CMAKE_MATCH_2} + 256 * 0x00${CMAKE_MATCH_4}")
  math(EXPR sides "${sides}")
  file(SIZE "${icon}" bytes)
  configure_file("${icon}" "${folder}/icon.png" COPYONLY)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/game.manifest" "${folder}/game.manifest" COPYONLY)
  # An icon is a picture (type 3) and a directory that lists it (type 14). Type 24 is the manifest.
  file(CONFIGURE OUTPUT "${folder}/game.rc" CONTENT
    "1 3 \"icon.png\"\n1 14 {0, 1, 1, ${sides}, 0, 1, 32, ${bytes}L, 1}\n1 24 \"game.manifest\"\n")
  target_sources(${name} PRIVATE "${folder}/game.rc")
  set_source_files_properties("${folder}/game.rc" PROPERTIES INCLUDE_DIRECTORIES "${folder}" OBJECT_DEPENDS "${folder}/icon.png")
endfunction()
