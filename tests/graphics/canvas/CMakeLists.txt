lutin_tests(canvas)
target_sources(canvas_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/allocations.cpp)

# Scripts from tools/canvas-play/scenes.mjs, each beside the picture that Chromium draws for it.
add_test(NAME canvas_scripts COMMAND canvas-play --compare ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
add_test(NAME canvas_scripts_gl COMMAND canvas-play --renderer gl --compare ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
