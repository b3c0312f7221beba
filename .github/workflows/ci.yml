name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qqy git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/tools "$HOME/tools" >>"$GITHUB_PATH"
      - run: .ci/run
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/package/

  # Cross-built and tested under Wine.
  windows-from-linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qqy ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/tools "$HOME/tools" >>"$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/lutin/windows
          key: windows-${{ hashFiles('cmake/windows/**', 'cmake/cross/**') }}
      - run: ./dev windows

  windows:
    runs-on: windows-latest
    needs: fonts
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p python:p gtest:p fmt:p fast_float:p cli11:p highway:p SDL2:p egl-headers:p gles-headers:p
            freetype:p harfbuzz:p harfbuzz-utils:p fontconfig:p fribidi:p libunibreak:p libpng:p libjpeg-turbo:p giflib:p
            libwebp:p cgif:p nlohmann-json:p pugixml:p zlib:p zstd:p libsndfile:p mpg123:p libxmp:p
            glslang:p spirv-headers:p
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: fonts
      - run: .ci/native
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/package/*.tar.gz

  macos:
    runs-on: macos-latest
    needs: fonts
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install ninja pkgconf googletest fmt fast_float cli11 highway sdl2 mesa freetype harfbuzz fontconfig fribidi libunibreak
          libpng jpeg-turbo giflib webp cgif nlohmann-json pugixml zstd libsndfile mpg123 libxmp glslang spirv-headers
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: fonts
      - run: .ci/native
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/package/*.tar.gz

  # Every system embeds the same default font, so that text measures the same.
  fonts:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qqy fonts-croscore fonts-dejavu-core
      - run: mkdir fonts && cp /usr/share/fonts/truetype/{croscore/Arimo-*,dejavu/DejaVuSans}.ttf fonts
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: fonts
