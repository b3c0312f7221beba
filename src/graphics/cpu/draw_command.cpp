#include "graphics/cpu/draw_command.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "graphics/display_list/pixel_grid.hpp"

namespace lutin::detail {
namespace {

// Exact for any quad coordinate, and much faster than std::floor and std::ceil without SSE4.
constexpr int bias = 1 << 20;
int round_down(double value) { return static_cast<int>(value + bias) - bias; }
int round_up(double value) { return bias - static_cast<int>(bias - value); }

int round_to_pixel_edge(double value) { return round_down(value + edge_rounding_bias); }

/// `source` - `position`, in 1/256 texel.
int get_subtexel_offset(float source, float position) {
  return static_cast<int>((static_cast<double>(source) - position + bias + 0.5 / 256) * 256) - bias * 256;
}

/// `source` - `position`, in whole texels, for nearest-neighbor sampling.
int get_texel_offset(float source, float position) {
  return -round_to_pixel_edge(static_cast<double>(position) - source);
}

bool is_unscaled(const Quad& quad, const Brush& brush) {
  return quad.a == brush.source_width && quad.d == brush.source_height;
}

struct QuadBounds {
  double left;
  double top;
  double right;
  double bottom;

  explicit QuadBounds(const Quad& q)
      : left(static_cast<double>(q.x) + (std::min(q.a, 0.0F) + std::min(q.c, 0.0F))),
        top(static_cast<double>(q.y) + (std::min(q.b, 0.0F) + std::min(q.d, 0.0F))),
        right(static_cast<double>(q.x) + (std::max(q.a, 0.0F) + std::max(q.c, 0.0F))),
        bottom(static_cast<double>(q.y) + (std::max(q.b, 0.0F) + std::max(q.d, 0.0F))) {}

  [[nodiscard]] IntRect get_overlapped_pixels(double margin = 0) const {
    return {round_down(left - margin), round_down(top - margin), round_up(right + margin), round_up(bottom + margin)};
  }
  [[nodiscard]] IntRect get_pixels_by_center() const {
    return {round_to_pixel_edge(left), round_to_pixel_edge(top), round_to_pixel_edge(right),
            round_to_pixel_edge(bottom)};
  }
};

/// A smaller occluder costs more to record than it saves.
constexpr int min_occluder_side = 8;
constexpr int min_occluder_area = min_occluder_side * min_occluder_side;

class DrawClassifier {
 public:
  DrawClassifier(const DisplayList& list, const ImageView* images, const Quad& quad, PipelineKey& key)
      : list_(list),
        images_(images),
        quad_(quad),
        brush_(list.brushes[quad.brush]),
        clip_(list.clips[brush_.clip]),
        key_(key) {}

  CommandTemplate classify() {
    key_ = {};
    if (brush_.primitive_type == PrimitiveType::triangle) {
      classify_triangle();
    } else if (brush_.source == Source::image) {
      classify_image();
    } else if (brush_.source == Source::color) {
      classify_color();
    } else {
      classify_shader();
    }
    template_.clip = clip_.box;
    return template_;
  }

 private:
  /// Returns false if `box` is empty.
  bool set_box(const IntRect& box) {
    template_.box = box;
    return !box.empty();
  }

  bool set_rotated_box(CoverageType type) {
    key_.coverage_type = type;
    constexpr double min_area = 1e-6;
    const double area = std::abs(quad_.determinant());
    return area > min_area && set_box(QuadBounds(quad_).get_overlapped_pixels(0.25));
  }

  bool classify_geometry() {
    if (brush_.primitive_type == PrimitiveType::disc) {
      // Its coverage ends where d² = r² + r, which is less than half a pixel outside it.
      key_.coverage_type = CoverageType::disc;
      const double x = quad_.x;
      const double y = quad_.y;
      return set_box({round_down(x), round_down(y), round_up(x + quad_.a), round_up(y + quad_.a)});
    }
    if (!quad_.is_axis_aligned()) return set_rotated_box(CoverageType::oriented_box);
    const QuadBounds extent(quad_);
    const IntRect box = extent.get_overlapped_pixels();
    const bool is_pixel_aligned =
        box.left == extent.left && box.top == extent.top && box.right == extent.right && box.bottom == extent.bottom;
    key_.coverage_type = brush_.primitive_type == PrimitiveType::shape ? CoverageType::shape
                         : is_pixel_aligned                            ? CoverageType::none
                                                                       : CoverageType::box;
    return set_box(box);
  }

  void select_kernel(Kernel kernel) {
    if (clip_.soft) return;
    if (brush_.operation == Composite::source_over) key_.kernel = kernel;
    if (brush_.operation == Composite::lighter) key_.kernel = get_additive_kernel(kernel);
  }

  /// Whether the draw overwrites the destination where its paint is opaque and its coverage is full.
  [[nodiscard]] bool can_occlude() const {
    return brush_.operation == Composite::source_over && get_alpha(quad_.color) == 255 && !clip_.soft;
  }
  [[nodiscard]] bool is_large() const {
    if (brush_.primitive_type == PrimitiveType::shape && list_.shapes[brush_.shape].stroked) return false;
    if (key_.coverage_type == CoverageType::oriented_box && std::abs(quad_.c) + std::abs(quad_.d) < min_occluder_side)
      return false;
    return std::int64_t{template_.box.width()} * template_.box.height() >= min_occluder_area;
  }

  void classify_color() {
    if (!classify_geometry()) return;
    const bool replaces = can_occlude() || brush_.operation == Composite::copy;
    key_.occludes = replaces && is_large();
    if (key_.coverage_type == CoverageType::none && replaces) {
      key_.kernel = Kernel::fill;
      return;
    }
    switch (key_.coverage_type) {
      case CoverageType::disc: return select_kernel(Kernel::disc);
      case CoverageType::shape: return select_kernel(Kernel::shape);
      case CoverageType::oriented_box: return select_kernel(Kernel::oriented_box);
      default: return select_kernel(Kernel::box);
    }
  }

  void classify_shader() {
    if (!classify_geometry()) return;
    const Shader& shader = list_.shaders[brush_.paint];
    bool opaque = false;
    if (brush_.source == Source::pattern) {
      key_.paint = PaintType::pattern;
      const Opacity* opacity = images_[shader.image].opacity;
      opaque = shader.repeat_x && shader.repeat_y && opacity != nullptr && opacity->all_opaque();
    } else {
      key_.paint = PaintType::gradient;
      const bool covers_plane = brush_.source != Source::radial || shader.center_step == Vec2();
      opaque = covers_plane && std::ranges::all_of(shader.stops.get_span(list_.stops),
                                                   [](const Stop& stop) { return stop.color.a == 255; });
    }
    key_.occludes = opaque && can_occlude() && is_large();
    const bool has_solid_interior =
        key_.coverage_type == CoverageType::none || key_.coverage_type == CoverageType::shape;
    if (has_solid_interior && brush_.operation == Composite::source_over) select_kernel(Kernel::shaded);
  }

  void classify_triangle() {
    const Quad& q = quad_;
    const auto round_bound = [](float corner, float offset) { return round_up(corner + offset - 0.5); };
    if (static_cast<double>(q.a) * q.d == static_cast<double>(q.b) * q.c) return;
    set_box({round_bound(q.x, std::min({q.a, q.c, 0.0F})), round_bound(q.y, std::min({q.b, q.d, 0.0F})),
             round_bound(q.x, std::max({q.a, q.c, 0.0F})), round_bound(q.y, std::max({q.b, q.d, 0.0F}))});
    key_.image = brush_.paint;
    key_.paint = PaintType::triangle;
    select_kernel(Kernel::triangle);
  }

  void classify_image() {
    key_.image = brush_.paint;
    if (quad_.is_axis_aligned()) {
      if (!set_box(QuadBounds(quad_).get_pixels_by_center())) return;
      key_.paint = is_unscaled(quad_, brush_) ? classify_unscaled_image() : PaintType::scaled;
    } else {
      if (!set_rotated_box(CoverageType::rotated)) return;
      key_.paint = PaintType::rotated;
    }
    const Opacity* opacity = images_[brush_.paint].opacity;
    key_.occludes = opacity != nullptr && opacity->is_occluder() && can_occlude() && is_large();
    if (brush_.flash != 0) return;
    const bool tinted = quad_.color != opaque_white;
    if (key_.paint == PaintType::blit) {
      const bool replaces = brush_.operation == Composite::copy || (key_.occludes && is_opaque(*opacity));
      if (replaces && !tinted) {
        key_.kernel = Kernel::copy;
      } else {
        if (!tinted && !clip_.soft && !is_unbounded(brush_.operation)) key_.kernel = Kernel::blended_blit;
        select_kernel(tinted ? Kernel::tinted_blit : Kernel::blit);
      }
    } else if (key_.paint != PaintType::rotated) {
      select_kernel(tinted ? Kernel::tinted_scaled : Kernel::scaled);
    }
  }

  /// For a source rectangle as small as a tile, scanning its opacity costs less than it saves.
  [[nodiscard]] bool is_opaque(const Opacity& opacity) const {
    constexpr int max_scan_side = 64;
    const IntRect texels = brush_.texels();
    return opacity.all_opaque() ||
           (std::max(texels.width(), texels.height()) <= max_scan_side && opacity.all_opaque(texels));
  }

  PaintType classify_unscaled_image() {
    const int x = brush_.smooth ? get_subtexel_offset(brush_.source_x, quad_.x)
                                : get_texel_offset(brush_.source_x, quad_.x) * 256;
    const int y = brush_.smooth ? get_subtexel_offset(brush_.source_y, quad_.y)
                                : get_texel_offset(brush_.source_y, quad_.y) * 256;
    template_.offset_x = x >> 8;
    template_.offset_y = y >> 8;
    if (((x | y) & 255) != 0) return PaintType::shifted;
    const IntRect source_box = template_.box.moved(x >> 8, y >> 8);
    return (source_box & brush_.texels()) == source_box ? PaintType::blit : PaintType::scaled;
  }

  const DisplayList& list_;
  const ImageView* images_;
  const Quad& quad_;
  const Brush& brush_;
  const Clip& clip_;
  PipelineKey&
      key_;  ///< Written in place: copying bytes that were just stored individually causes a store-forwarding stall.
  CommandTemplate template_{};
};

[[gnu::noinline, gnu::flatten]] CommandTemplate classify_quad(const DisplayList& list, const ImageView* images,
                                                              const Quad& quad, PipelineKey& key) {
  return DrawClassifier(list, images, quad, key).classify();
}

void write_bounds(const CommandTemplate& command_template, int x, int y, DrawCommand& command) {
  const IntRect box = command_template.box.moved(x, y) & command_template.clip;
  command.left = static_cast<std::int16_t>(box.left);
  command.top = static_cast<std::int16_t>(box.top);
  command.right = static_cast<std::int16_t>(box.empty() ? box.left : box.right);
  command.bottom = static_cast<std::int16_t>(box.bottom);
  command.offset_x = static_cast<std::int16_t>(command_template.offset_x - x);
  command.offset_y = static_cast<std::int16_t>(command_template.offset_y - y);
}

bool have_equal_edges(const Quad& a, const Quad& b) {
  using Words = std::array<std::uint64_t, 4>;
  const auto first = std::bit_cast<Words>(a);
  const auto second = std::bit_cast<Words>(b);
  return first[0] == second[0] && first[1] == second[1];
}

}  // namespace

Sampling make_sampling(const Quad& quad, const Brush& brush) {
  if (quad.is_axis_aligned() && is_unscaled(quad, brush)) {
    // These values are exact, so the sampled texels match the command's offsets.
    const auto get_start = [&](float source, float position) {
      return brush.smooth ? static_cast<float>(get_subtexel_offset(source, position)) / 256
                          : static_cast<float>(get_texel_offset(source, position));
    };
    return {
        0.5F, 0.5F, {1, 0, get_start(brush.source_x, quad.x)}, {0, 1, get_start(brush.source_y, quad.y)}, brush.smooth};
  }
  const double inverse_area = 1 / quad.determinant();
  const auto to_gradient = [&](float side, float texels) { return static_cast<float>(inverse_area * side * texels); };
  const float offset_bias = get_sampling_offset(brush.smooth);
  return {
      quad.x,
      quad.y,
      {to_gradient(quad.d, brush.source_width), to_gradient(-quad.c, brush.source_width), brush.source_x - offset_bias},
      {to_gradient(-quad.b, brush.source_height), to_gradient(quad.a, brush.source_height),
       brush.source_y - offset_bias},
      brush.smooth};
}

GradientSegment make_gradient_segment(const Stop& from, const Stop& to) {
  const auto pack_pair = [](int low, int high) {
    return static_cast<std::uint16_t>(low) | static_cast<Pixel>(high) << 16;
  };
  const Color a = from.color;
  const Color b = to.color;
  constexpr float min_length = 1e-20F;
  return {from.offset, q15_one / std::max(to.offset - from.offset, min_length),
          pack_pair(a.r | a.g << 8, a.b | a.a << 8), pack_pair(b.r - a.r, b.b - a.b), pack_pair(b.g - a.g, b.a - a.a)};
}

[[gnu::flatten]] void CommandBuilder::build_commands(const DisplayList& list, const ImageView* images,
                                                     std::span<const Quad> quads, DrawCommand* commands) {
  for (const Quad& quad : quads) {
    const int x = static_cast<int>(quad.x);
    const int y = static_cast<int>(quad.y);
    if (static_cast<float>(x) != quad.x || static_cast<float>(y) != quad.y) {
      DrawCommand& command = *commands++;
      write_bounds(DrawClassifier(list, images, quad, command.key).classify(), 0, 0, command);
      continue;
    }
    // Canonicalize the color: classification distinguishes only white, opaque and translucent.
    const Pixel color = quad.color == opaque_white ? opaque_white : get_alpha(quad.color) == 255 ? 0xff000000 : 0;
    CacheEntry& entry = cache_[quad.brush % cache_size];
    if (entry.generation != generation_ || entry.quad.brush != quad.brush || entry.quad.color != color ||
        !have_equal_edges(entry.quad, quad)) [[unlikely]] {
      entry.generation = generation_;
      entry.quad = {quad.a, quad.b, quad.c, quad.d, 0, 0, color, quad.brush};
      entry.command_template = classify_quad(list, images, entry.quad, entry.key);
    }
    commands->key = entry.key;
    write_bounds(entry.command_template, x, y, *commands++);
  }
}

}  // namespace lutin::detail
