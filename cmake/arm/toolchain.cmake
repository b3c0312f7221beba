# Cross-builds for 64-bit Arm against Debian's own libraries for it, and runs the result under QEMU.
include("${CMAKE_CURRENT_LIST_DIR}/../cross/cache.cmake")
set(LUTIN_ARM_CACHE "${LUTIN_CACHE}/arm")

if(NOT EXISTS "${LUTIN_ARM_CACHE}/gcc/installed")
  # Debian's cross-compiler is GCC 12, which lacks much of C++23. This is the newest that conda-forge has.
  lutin_install_tools("${LUTIN_ARM_CACHE}/gcc" "Building for Arm needs micromamba, with which Lutin fetches a compiler."
    gxx_impl_linux-aarch64=15.2 binutils_impl_linux-aarch64)
  file(TOUCH "${LUTIN_ARM_CACHE}/gcc/installed")
endif()

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_SYSROOT "${LUTIN_ARM_CACHE}/root") # root.sh fills it.
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(LUTIN_ARM_LIBRARIES "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu")
set(CMAKE_CXX_COMPILER "${LUTIN_ARM_CACHE}/gcc/bin/aarch64-conda-linux-gnu-g++")
set(CMAKE_CXX_FLAGS_INIT "-B${LUTIN_ARM_LIBRARIES} -idirafter ${CMAKE_SYSROOT}/usr/include/aarch64-linux-gnu")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--allow-shlib-undefined")
set(CMAKE_SKIP_RPATH ON)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L "${CMAKE_SYSROOT}")

lutin_use_libraries("${CMAKE_SYSROOT}/usr")
set(ENV{PKG_CONFIG_PATH} "${LUTIN_ARM_LIBRARIES}/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
