// Constants that the C++ code and the GLSL share. The GLSL receives them as generated defines, so they cannot diverge.
#pragma once

#include <cstdint>
#include <string>

namespace lutin::detail::gl {

// The bit layout of the first word of a brush's record. The primitive type is in the lowest bits.
inline constexpr int brush_source_shift = 2;
inline constexpr int brush_storage_shift = 5;
inline constexpr int brush_smooth_shift = 7;
inline constexpr std::uint32_t brush_smooth_flag = 1U << brush_smooth_shift;
inline constexpr std::uint32_t brush_antialiased_flag = brush_smooth_flag << 1;  ///< Set by quad.vert.
inline constexpr int brush_tile_columns_shift = 16;

/// `#define` lines, as unsigned literals, for the layout above and for the enumerators that the shaders compare with.
[[nodiscard]] std::string get_shader_defines();

}  // namespace lutin::detail::gl
