// Records meshes. Vertex processing depends only on the vertex, and edge clipping only on the edge, so meshes stay
// watertight.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/finite.hpp"
#include "graphics/display_list/recorder.hpp"

namespace lutin::detail {
namespace {

/// Triangles are clipped to this distance from the origin, which exceeds any surface's size.
constexpr double max_coordinate = 32768;

struct MeshVertex {
  Vec2 position;
  Vec2 texel;
  Pixel color;
};

bool is_unclipped(const MeshVertex& vertex) {
  return std::abs(vertex.position.x) <= max_coordinate && std::abs(vertex.position.y) <= max_coordinate;
}

MeshVertex interpolate_vertex(const MeshVertex& from, const MeshVertex& to, double t) {
  Pixel color = 0;
  for (int shift = 0; shift < 32; shift += 8)
    color |= to_level(std::lerp(from.color >> shift & 255, to.color >> shift & 255, t) / 255) << shift;
  return {lerp(from.position, to.position, t), lerp(from.texel, to.texel, t), color};
}

/// A convex polygon. Each of the four clip planes adds at most one vertex; the extra capacity is for rounding errors.
struct ConvexPolygon {
  std::array<MeshVertex, 12> vertices;
  std::size_t count = 0;

  void add(const MeshVertex& vertex) {
    if (count < vertices.size()) vertices[count++] = vertex;
  }

  [[nodiscard]] ConvexPolygon clip_to_plane(double Vec2::* axis, double side) const {
    const auto get_distance = [&](const MeshVertex& vertex) { return max_coordinate - side * vertex.position.*axis; };
    ConvexPolygon clipped;
    for (std::size_t i = 0; i < count; ++i) {
      const MeshVertex* inner = &vertices[i];
      const MeshVertex* outer = &vertices[(i + 1) % count];
      if (get_distance(*inner) >= 0) clipped.add(*inner);
      if ((get_distance(*inner) >= 0) == (get_distance(*outer) >= 0)) continue;
      if (get_distance(*inner) < 0) std::swap(inner, outer);
      MeshVertex crossing =
          interpolate_vertex(*inner, *outer, get_distance(*inner) / (get_distance(*inner) - get_distance(*outer)));
      crossing.position.*axis = side * max_coordinate;
      clipped.add(crossing);
    }
    return clipped;
  }
};

/// Rounds `value` to the nearest 1/16 pixel, the subpixel precision that every GPU has.
float snap_to_subpixel(double value) {
  constexpr int bias = 1 << 20;
  return static_cast<float>(static_cast<int>(value * 16 + (bias + 0.5)) - bias) / 16;
}

/// Moves a coordinate by at most 1/15 px, so that the top-left rule picks the pixel that `round_edge` picks.
double align_edge(double value) {
  const double edge = round_edge(value);
  return std::max(value, edge - 0.5 + 1.0 / 16);
}

void add_triangle(DisplayList& list, const MeshVertex& a, const MeshVertex& b, const MeshVertex& c,
                  std::uint32_t brush) {
  const float x = snap_to_subpixel(a.position.x);
  const float y = snap_to_subpixel(a.position.y);
  list.quads.append() = {.a = snap_to_subpixel(b.position.x) - x,
                         .b = snap_to_subpixel(b.position.y) - y,
                         .c = snap_to_subpixel(c.position.x) - x,
                         .d = snap_to_subpixel(c.position.y) - y,
                         .x = x,
                         .y = y,
                         .color = static_cast<Pixel>(list.triangles.size()),
                         .brush = brush};
  const auto clamp_texel = [](double texel) { return static_cast<float>(texel > -1e9 ? std::min(texel, 1e9) : -1e9); };
  list.triangles.append() = {{clamp_texel(a.texel.x), clamp_texel(b.texel.x), clamp_texel(c.texel.x)},
                             {clamp_texel(a.texel.y), clamp_texel(b.texel.y), clamp_texel(c.texel.y)},
                             {a.color, b.color, c.color}};
}

void add_clipped_triangle(DisplayList& list, const MeshVertex& a, const MeshVertex& b, const MeshVertex& c,
                          std::uint32_t brush) {
  const ConvexPolygon polygon = ConvexPolygon{{a, b, c}, 3}
                                    .clip_to_plane(&Vec2::x, 1)
                                    .clip_to_plane(&Vec2::x, -1)
                                    .clip_to_plane(&Vec2::y, 1)
                                    .clip_to_plane(&Vec2::y, -1);
  const auto vertices = std::span(polygon.vertices).first(polygon.count);
  const auto is_bounded = [](const MeshVertex& vertex) {
    return std::abs(vertex.position.x) + std::abs(vertex.position.y) < 3 * max_coordinate;
  };
  if (!std::ranges::all_of(vertices, is_bounded)) return;
  for (std::size_t i = 2; i < vertices.size(); ++i)
    add_triangle(list, vertices[0], vertices[i - 1], vertices[i], brush);
}

}  // namespace

void Recorder::add_mesh(const Mesh& mesh, const Transform& transform) {
  const Vec2 texels = mesh.image != nullptr ? mesh.image->size() : Size();
  const auto make_vertex = [&](std::size_t index) {
    const Vertex& input = mesh.vertices[mesh.indices[index]];
    const Vec2 position = transform * Vec2(input.x, input.y);
    return MeshVertex{mesh.aligns_edges ? Vec2(align_edge(position.x), align_edge(position.y)) : position,
                      {input.u * texels.x, input.v * texels.y},
                      mesh.white ? opaque_white : premultiply(input.color, mesh.opacity)};
  };
  // A flush can occur only between chunks.
  constexpr std::size_t chunk_size = 3 * 4096;
  for (std::size_t first = 0; first < mesh.indices.size(); first += chunk_size) {
    flush_if_full();
    const std::uint32_t brush = mesh.image != nullptr
                                    ? add_brush(mesh.image->bitmap(), {{}, texels}, {.smooth = mesh.smooth})
                                    : get_brush(PrimitiveType::triangle, {});
    list_.brushes[brush].primitive_type = PrimitiveType::triangle;
    for (std::size_t i = first; i < std::min(first + chunk_size, mesh.indices.size()); i += 3) {
      const MeshVertex a = make_vertex(i);
      const MeshVertex b = make_vertex(i + 1);
      const MeshVertex c = make_vertex(i + 2);
      if (is_unclipped(a) && is_unclipped(b) && is_unclipped(c)) [[likely]] {
        add_triangle(list_, a, b, c, brush);
      } else if (all_finite(a.position.x, a.position.y, b.position.x, b.position.y, c.position.x, c.position.y)) {
        add_clipped_triangle(list_, a, b, c, brush);
      }
    }
  }
}

}  // namespace lutin::detail
