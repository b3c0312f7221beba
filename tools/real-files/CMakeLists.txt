lutin_program(real-files SOURCES main.cpp ../lutin/asset_preview.cpp LIBRARIES fmt::fmt)
target_include_directories(real-files PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tools)
