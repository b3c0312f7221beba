# Cross-builds for 64-bit Windows with MinGW, against the libraries that CMakeLists.txt here builds.
include("${CMAKE_CURRENT_LIST_DIR}/../cross/cache.cmake")
set(LUTIN_WINDOWS_CACHE "${LUTIN_CACHE}/windows")
set(LUTIN_WINDOWS_PREFIX "${LUTIN_WINDOWS_CACHE}/prefix")

# Debian's MinGW is GCC 12, which lacks much of C++23. This is the newest that conda-forge has.
set(LUTIN_MINGW "${LUTIN_WINDOWS_CACHE}/gcc")
if(NOT EXISTS "${LUTIN_MINGW}/installed")
  lutin_install_tools("${LUTIN_MINGW}" "Building for Windows needs micromamba, with which Lutin fetches a compiler."
    gxx_impl_win-64=15.2 binutils_impl_win-64)
  # It comes without the DLL that these stand for. With them gone, the linker takes the static library.
  file(GLOB stand_ins "${LUTIN_MINGW}/x86_64-w64-mingw32/sysroot/usr/lib/lib*pthread.dll.a")
  file(REMOVE ${stand_ins})
  file(TOUCH "${LUTIN_MINGW}/installed")
endif()
set(LUTIN_MINGW_TOOL "${LUTIN_MINGW}/bin/x86_64-w64-mingw32")

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER "${LUTIN_MINGW_TOOL}-gcc")
set(CMAKE_CXX_COMPILER "${LUTIN_MINGW_TOOL}-g++")
set(CMAKE_RC_COMPILER "${LUTIN_MINGW_TOOL}-windres")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
set(CMAKE_CROSSCOMPILING_EMULATOR
  env "WINEPREFIX=${LUTIN_WINDOWS_CACHE}/wine" "WINEPATH=${LUTIN_WINDOWS_PREFIX}/bin" WINEDEBUG=-all LC_ALL=C.UTF-8 wine)

lutin_use_libraries("${LUTIN_WINDOWS_PREFIX}")
list(APPEND CMAKE_FIND_ROOT_PATH "${LUTIN_MINGW}/x86_64-w64-mingw32/sysroot/usr")
