# Makes a program a site, in site/NAME of the build folder. `assets` are folders and files under `root`, which appear in the
# folder `link`.
function(lutin_add_site name root link assets fonts)
  set(site "${CMAKE_BINARY_DIR}/site/${name}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${site}" OUTPUT_NAME game SUFFIX .js)
  target_link_options(${name} PRIVATE -lembind -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sINVOKE_RUN=0
    -sEXPORTED_RUNTIME_METHODS=callMain,FS,specialHTMLTargets -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)

  # A font keeps the characters of the game's source and of its text assets.
  get_target_property(sources ${name} SOURCES)
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}.site.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "
set(name [[${name}]])
set(site [[${site}]])
set(root [[${root}]])
set(link [[${link}]])
set(assets [[${assets}]])
set(fonts [[${fonts}]])
set(sources [[${sources}]])
set(licenses [[$<TARGET_PROPERTY:lutin::lutin,LUTIN_LICENSES>;${LUTIN_WEB_PREFIX}/licenses]])
set(default_face [[$<TARGET_PROPERTY:lutin::lutin,LUTIN_LICENSES>/../default-face]])
include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/site.cmake]])
")
  add_custom_target(${name}-site ALL COMMAND ${CMAKE_COMMAND} -P "${script}" VERBATIM)
  add_dependencies(${name}-site ${name})
endfunction()
