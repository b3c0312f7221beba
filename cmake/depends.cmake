# CPack runs this to find what the .deb depends on: each library that a game may link. Debian's GCC and CMake are too
# old, so users bring their own.
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
debian_packages_of(packages ${CPACK_LUTIN_LIBRARIES})
list(REMOVE_ITEM packages NOTFOUND)
list(PREPEND packages binutils libc6-dev make)
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
