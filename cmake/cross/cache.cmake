# Other platforms' libraries take minutes to build, so every checkout and game shares one copy.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(LUTIN_CACHE "$ENV{XDG_CACHE_HOME}/lutin")
else()
  set(LUTIN_CACHE "$ENV{HOME}/.cache/lutin")
endif()

# Installs conda-forge's packages in a folder of their own. Without micromamba, it fails with `advice`.
function(lutin_install_tools folder advice)
  find_program(LUTIN_MICROMAMBA micromamba NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT LUTIN_MICROMAMBA)
    message(FATAL_ERROR "${advice}")
  endif()
  message(NOTICE "Installing ${ARGV2} in ${folder}")
  execute_process(COMMAND ${LUTIN_MICROMAMBA} create --yes --quiet --prefix "${folder}" --override-channels
    --channel conda-forge ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Builds whatever is missing of a platform's libraries, which takes these Debian packages.
function(lutin_build_libraries platform)
  set(missing "")
  foreach(package IN LISTS ARGN ITEMS ninja-build pkg-config dpkg-dev python3 libharfbuzz-bin fonts-croscore)
    execute_process(COMMAND dpkg-query -Wf "\${db:Status-Status}" ${package} OUTPUT_VARIABLE status ERROR_QUIET)
    if(NOT status MATCHES "^installed")
      string(APPEND missing " ${package}")
    endif()
  endforeach()
  if(missing)
    message(FATAL_ERROR "Building for this platform needs Debian 12 and: sudo apt install${missing}")
  endif()

  # The recipe is copied, so that every checkout and installed copy shares one build of it.
  set(cache "${LUTIN_CACHE}/${platform}")
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  file(GLOB_RECURSE recipe RELATIVE "${root}" "${root}/cross/*" "${root}/${platform}/*")
  foreach(file IN LISTS recipe)
    configure_file("${root}/${file}" "${cache}/recipe/${file}" COPYONLY)
  endforeach()
  if(NOT EXISTS "${cache}/build/build.ninja")
    message(NOTICE "Building libraries in ${cache}. This takes some minutes, once.")
    execute_process(COMMAND "${CMAKE_COMMAND}" -S recipe/${platform} -B build -G Ninja --log-level=WARNING
      WORKING_DIRECTORY "${cache}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${cache}/build" -- -k 0 COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Makes a toolchain find those libraries, and none of this machine's.
macro(lutin_use_libraries prefix)
  list(APPEND CMAKE_FIND_ROOT_PATH "${prefix}")
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
  set(ENV{PKG_CONFIG_LIBDIR} "${prefix}/lib/pkgconfig:${prefix}/share/pkgconfig")
  set(ENV{PKG_CONFIG_PATH} "$ENV{PKG_CONFIG_LIBDIR}") # Emscripten replaces the other.
endmacro()
