lutin_tests(audio LIBRARIES PkgConfig::sndfile SDL2::SDL2)
target_sources(audio_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/allocations.cpp)
