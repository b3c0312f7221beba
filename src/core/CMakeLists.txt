if(EMSCRIPTEN) # Threads need the COOP and COEP HTTP headers, which most hosts do not send.
  add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)
else()
  find_package(Threads REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

# Highway, for every module with kernels. They keep vectors in structs and split lanes into bytes, which rules out
# scalable vectors and the one-lane fallback. SSSE3 and AVX3_DL would add build time and no speed.
add_library(lutin_simd INTERFACE)
target_link_libraries(lutin_simd INTERFACE PkgConfig::highway)
target_compile_definitions(lutin_simd INTERFACE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

lutin_module(core LIBRARIES Threads::Threads FastFloat::fast_float fmt::fmt lutin_simd)
