#pragma once

#include <array>
#include <cstdint>

#include "lutin/geometry.hpp"
#include "lutin/mesh.hpp"

namespace lutin::detail {

inline constexpr std::array<std::uint32_t, 6> quad_indices = {0, 1, 2, 1, 3, 2};

/// The vertices for `quad_indices`. Both transforms map the unit square: to positions, and to texels of an image of
/// `image_size`.
inline std::array<Vertex, 4> make_quad_vertices(const Transform& to_position, const Transform& to_texel,
                                                Size image_size, Color color) {
  std::array<Vertex, 4> vertices;
  for (int index = 0; index < 4; ++index) {
    const Vec2 corner(index & 1, index >> 1);
    const Vec2 position = to_position * corner;
    const Vec2 texel = to_texel * corner;
    vertices[index] = {.x = static_cast<float>(position.x),
                       .y = static_cast<float>(position.y),
                       .u = static_cast<float>(texel.x / image_size.width),
                       .v = static_cast<float>(texel.y / image_size.height),
                       .color = color};
  }
  return vertices;
}

}  // namespace lutin::detail
