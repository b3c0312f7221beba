find_package(fmt REQUIRED)
if(NOT EMSCRIPTEN)
  find_package(SDL2 2.26 REQUIRED) # For SDL_GetWindowSizeInPixels.
  set(sdl SDL2::SDL2)
endif()
lutin_module(platform LIBRARIES fmt::fmt lutin_simd ${sdl}
  NATIVE audio_device.cpp directory_lock.cpp display_pixels.cpp egl_context.cpp gamepads.cpp gl_presenter.cpp sdl_events.cpp sdl_window.cpp
         surface_presenter.cpp system_posix.cpp system_windows.cpp)
if(WIN32)
  set_source_files_properties(system_posix.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(system_windows.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
