// A fuzz target passes arbitrary bytes to a parser, and exercises the result. It may throw only Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string_view>

#include "lutin/error.hpp"

namespace lutin::fuzz {

void bitmap_font(std::string_view input);
void css(std::string_view input);
void effect(std::string_view input);
void image(std::string_view input);
void map(std::string_view input);
void replay(std::string_view input);
void save(std::string_view input);
void sheet(std::string_view input);
void svg_path(std::string_view input);

/// Aborts unless `condition`, an invariant for every input, is true.
inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace lutin::fuzz

#ifdef LUTIN_FUZZ_TARGET
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    lutin::fuzz::LUTIN_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  } catch (const lutin::Error&) {
  } catch (const std::bad_alloc&) {
    return -1;  // run.sh fails the allocation of large bitmaps, which would dominate the run time.
  }
  return 0;
}
#endif
