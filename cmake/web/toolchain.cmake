# Builds for the browser with Emscripten, against the libraries that libraries.cmake builds. It takes the Emscripten on
# the PATH, or else installs one with micromamba.
include("${CMAKE_CURRENT_LIST_DIR}/../cross/cache.cmake")
set(LUTIN_WEB_CACHE "${LUTIN_CACHE}/web")
set(LUTIN_WEB_PREFIX "${LUTIN_WEB_CACHE}/prefix")

function(lutin_install_emscripten folder)
  string(CONCAT advice "Building for the web needs Emscripten 4. Put its emcc on the PATH (see "
    "https://emscripten.org/docs/getting_started/downloads.html), or install micromamba, and Lutin will fetch it.")
  lutin_install_tools("${LUTIN_WEB_CACHE}/emscripten" "${advice}" emscripten=4.0.9)
  lutin_install_tools("${LUTIN_WEB_CACHE}/binaryen" "${advice}" binaryen=121) # The one that it brings is too old for it.
  file(WRITE "${folder}/.emscripten" "LLVM_ROOT = '${LUTIN_WEB_CACHE}/emscripten/bin'\n"
    "BINARYEN_ROOT = '${LUTIN_WEB_CACHE}/binaryen'\nNODE_JS = '${LUTIN_WEB_CACHE}/emscripten/bin/node'\n")
  file(TOUCH "${folder}/installed")
endfunction()

find_program(LUTIN_EMCC emcc NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
if(LUTIN_EMCC)
  file(REAL_PATH "${LUTIN_EMCC}" LUTIN_EMCC)
  cmake_path(GET LUTIN_EMCC PARENT_PATH LUTIN_EMSCRIPTEN)
else()
  set(LUTIN_EMSCRIPTEN "${LUTIN_WEB_CACHE}/emscripten/lib/emscripten-4.0.9")
  if(NOT EXISTS "${LUTIN_EMSCRIPTEN}/installed")
    lutin_install_emscripten("${LUTIN_EMSCRIPTEN}")
  endif()
endif()

set(LUTIN_WEB_FLAGS "-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
if(NOT CMAKE_SCRIPT_MODE_FILE)
  include("${LUTIN_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake")
  set(CMAKE_C_FLAGS_INIT "${LUTIN_WEB_FLAGS}")
  set(CMAKE_CXX_FLAGS_INIT "${LUTIN_WEB_FLAGS}")
  lutin_use_libraries("${LUTIN_WEB_PREFIX}")
endif()
