find_package(fmt REQUIRED)
lutin_module(capture LIBRARIES fmt::fmt NATIVE frame_capture.cpp video_writer.cpp)
