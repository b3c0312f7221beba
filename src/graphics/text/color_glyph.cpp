// Field offsets and format numbers are those of the OpenType specification, "COLR - Color Table".
#include "graphics/text/color_glyph.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <ranges>
#include <string_view>
#include <utility>

#include "graphics/text/handles.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

constexpr int max_depth = 64;
/// Paints can be shared, so a small table can describe a huge tree. This limits the memory and time of one glyph.
constexpr std::size_t max_glyph_bytes = std::size_t{8} << 20;
/// The bounds of a fill with no clip.
constexpr IntRect unbounded = IntRect().inflated(1 << 24);

/// In most cases, the next number is the same format with variation indices after its fields.
enum class PaintFormat : std::uint8_t {
  layers = 1,
  solid = 2,
  linear_gradient = 4,
  radial_gradient = 6,
  sweep_gradient = 8,
  glyph = 10,
  color_glyph = 11,
  transform = 12,
  translate = 14,
  scale = 16,
  scale_around_center = 18,
  scale_uniform = 20,
  scale_uniform_around_center = 22,
  rotate = 24,
  rotate_around_center = 26,
  skew = 28,
  skew_around_center = 30,
  composite = 32,
};

struct InvalidTable {};

/// Reads big-endian fields, and throws InvalidTable past the end of the table.
class TableReader {
 public:
  explicit TableReader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] TableReader skip_bytes(std::uint64_t count) const {
    if (count > bytes_.size()) throw InvalidTable();
    return TableReader(bytes_.substr(count));
  }
  [[nodiscard]] std::uint32_t read_unsigned(std::size_t offset, std::size_t size) const {
    if (offset + size > bytes_.size()) throw InvalidTable();
    std::uint32_t value = 0;
    for (const char byte : bytes_.substr(offset, size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }
  /// The subtable that the offset field at `offset`, of `size` bytes, points to.
  [[nodiscard]] TableReader follow_offset(std::size_t offset, std::size_t size) const {
    return skip_bytes(read_unsigned(offset, size));
  }
  [[nodiscard]] std::uint16_t read_uint16(std::size_t offset) const { return read_unsigned(offset, 2); }
  [[nodiscard]] double read_int16(std::size_t offset) const { return static_cast<std::int16_t>(read_uint16(offset)); }
  [[nodiscard]] double read_f2dot14(std::size_t offset) const { return read_int16(offset) / 16384; }
  [[nodiscard]] double read_angle(std::size_t offset) const { return read_f2dot14(offset) * std::numbers::pi; }
  [[nodiscard]] double read_fixed(std::size_t offset) const {
    return static_cast<std::int32_t>(read_unsigned(offset, 4)) / 65536.0;
  }
  [[nodiscard]] Vec2 read_point(std::size_t offset) const { return {read_int16(offset), read_int16(offset + 2)}; }

  /// Searches `count` sorted records of `size` bytes for `glyph_id`. A record starts with its first glyph ID, and has
  /// its last at `last_id_offset`.
  [[nodiscard]] std::optional<TableReader> find_record(std::uint32_t count, std::uint64_t size, std::uint16_t glyph_id,
                                                       std::size_t last_id_offset = 0) const {
    const auto indices = std::views::iota(0U, count);
    const auto index = std::ranges::lower_bound(
        indices, glyph_id, {}, [&](std::uint32_t i) { return skip_bytes(i * size).read_uint16(last_id_offset); });
    if (index == indices.end()) return std::nullopt;
    const TableReader record = skip_bytes(*index * size);
    return record.read_uint16(0) <= glyph_id ? std::optional(record) : std::nullopt;
  }

 private:
  std::string_view bytes_;
};

Transform read_transform(const TableReader& paint, PaintFormat format) {
  const auto read_around_center = [&](std::size_t offset, PaintFormat base_format) {
    const Vec2 center = paint.read_point(offset);
    return Transform::translation(center) * read_transform(paint, base_format) * Transform::translation(-center);
  };
  using enum PaintFormat;
  switch (format) {
    case transform: {
      const TableReader matrix = paint.follow_offset(4, 3);
      return {.a = matrix.read_fixed(0),
              .b = matrix.read_fixed(4),
              .c = matrix.read_fixed(8),
              .d = matrix.read_fixed(12),
              .e = matrix.read_fixed(16),
              .f = matrix.read_fixed(20)};
    }
    case translate: return Transform::translation(paint.read_point(4));
    case scale: return Transform::scaling({paint.read_f2dot14(4), paint.read_f2dot14(6)});
    case scale_around_center: return read_around_center(8, scale);
    case scale_uniform: return Transform::scaling({paint.read_f2dot14(4), paint.read_f2dot14(4)});
    case scale_uniform_around_center: return read_around_center(6, scale_uniform);
    case rotate: return Transform::rotation(paint.read_angle(4));
    case rotate_around_center: return read_around_center(6, rotate);
    case skew: return {.b = math::tan(paint.read_angle(6)), .c = -math::tan(paint.read_angle(4))};
    case skew_around_center: return read_around_center(8, skew);
    default: throw InvalidTable();
  }
}

/// `mode` is a CompositeMode of the table.
ColorNode make_composite(ColorNode backdrop, ColorNode source, std::uint32_t mode) {
  using enum Composite;
  constexpr std::uint32_t first_blending_mode = 3;
  constexpr std::array blends = {source_over,  destination_over,
                                 source_in,    destination_in,
                                 source_out,   destination_out,
                                 source_atop,  destination_atop,
                                 exclusive_or, lighter,
                                 screen,       overlay,
                                 darken,       lighten,
                                 color_dodge,  color_burn,
                                 hard_light,   soft_light,
                                 difference,   exclusion,
                                 multiply,     hue,
                                 saturation,   color,
                                 luminosity};
  if (mode == 1) return source;
  if (mode == 2) return backdrop;
  if (mode == 0 || mode - first_blending_mode >= blends.size()) return {};  // An unknown mode clears.
  const Composite blend = blends[mode - first_blending_mode];
  ColorNode node{.bounds = backdrop.bounds | source.bounds, .blend = blend};
  if (blend == source_in || blend == destination_in) node.bounds = backdrop.bounds & source.bounds;
  if (blend == source_out || blend == destination_atop) node.bounds = source.bounds;
  if (blend == destination_out || blend == source_atop) node.bounds = backdrop.bounds;
  node.children.push_back(std::move(backdrop));
  node.children.push_back(std::move(source));
  return node;
}

void add_child(ColorNode& parent, ColorNode child) {
  parent.bounds = parent.bounds | child.bounds;
  parent.children.push_back(std::move(child));
}

ColorNode make_clip(const GlyphOutline& outline, const Transform& to_pixels, ColorNode child) {
  ColorNode node{.clip = Path()};
  node.clip->add_path(outline.path, to_pixels);
  add_child(node, std::move(child));
  node.bounds = node.bounds & unbounded.intersect_rounded_out(to_pixels.bounds(outline.bounds));
  return node;
}

/// In each function, `to_pixels` maps the paint's coordinates to the glyph's pixels.
class ColorGlyphReader {
 public:
  ColorGlyphReader(hb_face_t* face, std::string_view table, double scale,
                   const std::function<GlyphOutline(std::uint16_t)>& load_outline)
      : face_(face), header_(table), scale_(scale), load_outline_(load_outline) {}

  std::optional<ColorGlyph> read_glyph(std::uint16_t glyph_id) {
    const Transform to_pixels = Transform::scaling({scale_, -scale_});
    std::optional<ColorNode> root = read_version_1(glyph_id, to_pixels, 0);
    if (!root) root = read_version_0(glyph_id, to_pixels);
    if (!root || std::max(root->bounds.width(), root->bounds.height()) >= unbounded.right) return std::nullopt;
    glyph_.root = std::move(*root);
    return std::move(glyph_);
  }

 private:
  void count_bytes(std::size_t count) {
    glyph_.byte_count += count;
    if (glyph_.byte_count > max_glyph_bytes) throw InvalidTable();
  }

  std::optional<ColorNode> read_version_0(std::uint16_t glyph_id, const Transform& to_pixels) {
    const auto record = header_.follow_offset(4, 4).find_record(header_.read_uint16(2), 6, glyph_id);
    if (!record) return std::nullopt;
    ColorNode node;
    for (std::uint64_t i = 0; i < record->read_uint16(4); ++i) {
      const TableReader layer = header_.follow_offset(8, 4).skip_bytes(4 * (record->read_uint16(2) + i));
      add_child(node, clip_to_glyph(layer.read_uint16(0), to_pixels, make_solid(layer.read_uint16(2), 1)));
    }
    return node;
  }

  std::optional<ColorNode> read_version_1(std::uint16_t glyph_id, const Transform& to_pixels, int depth) {
    if (header_.read_uint16(0) == 0 || header_.read_unsigned(14, 4) == 0) return std::nullopt;
    const TableReader glyphs = header_.follow_offset(14, 4);
    const auto record = glyphs.skip_bytes(4).find_record(glyphs.read_unsigned(0, 4), 6, glyph_id);
    if (!record) return std::nullopt;
    ColorNode node = read_paint(glyphs.skip_bytes(record->read_unsigned(2, 4)), to_pixels, depth);

    if (header_.read_unsigned(22, 4) == 0) return node;
    const TableReader clips = header_.follow_offset(22, 4);
    const auto clip = clips.skip_bytes(5).find_record(clips.read_unsigned(1, 4), 7, glyph_id, 2);
    if (!clip) return node;
    const TableReader box = clips.skip_bytes(clip->read_unsigned(4, 3));
    GlyphOutline outline{.bounds = {box.read_point(1), box.read_point(5) - box.read_point(1)}};
    outline.path.rect(outline.bounds);
    return make_clip(outline, to_pixels, std::move(node));
  }

  ColorNode read_paint(const TableReader& paint, const Transform& to_pixels, int depth) {
    if (depth > max_depth) throw InvalidTable();
    count_bytes(sizeof(ColorNode));
    const auto read_child = [&](std::size_t offset, const Transform& child_to_pixels) {
      return read_paint(paint.follow_offset(offset, 3), child_to_pixels, depth + 1);
    };
    const std::uint32_t format_number = paint.read_unsigned(0, 1);
    const bool is_variable = format_number % 2 == 1 && format_number != 1 && format_number != 11;
    using enum PaintFormat;
    switch (const auto format = static_cast<PaintFormat>(is_variable ? format_number - 1 : format_number)) {
      case layers: return read_layers(paint, to_pixels, depth);
      case solid: return make_solid(paint.read_uint16(1), paint.read_f2dot14(3));
      case linear_gradient:
      case radial_gradient:
      case sweep_gradient: return read_gradient(paint, format, is_variable, to_pixels);
      case glyph: return clip_to_glyph(paint.read_uint16(4), to_pixels, read_child(1, to_pixels));
      case color_glyph: return read_version_1(paint.read_uint16(1), to_pixels, depth + 1).value_or(ColorNode());
      case composite:
        return make_composite(read_child(5, to_pixels), read_child(1, to_pixels), paint.read_unsigned(4, 1));
      default: return read_child(1, to_pixels * read_transform(paint, format));
    }
  }

  ColorNode read_layers(const TableReader& paint, const Transform& to_pixels, int depth) {
    const TableReader list = header_.follow_offset(18, 4);
    ColorNode node;
    for (std::uint64_t i = 0; i < paint.read_unsigned(1, 1); ++i) {
      const std::uint32_t offset = list.skip_bytes(4 * (paint.read_unsigned(2, 4) + i)).read_unsigned(4, 4);
      add_child(node, read_paint(list.skip_bytes(offset), to_pixels, depth + 1));
    }
    return node;
  }

  ColorNode clip_to_glyph(std::uint16_t glyph_id, const Transform& to_pixels, ColorNode child) {
    const GlyphOutline outline = load_outline_(glyph_id);
    count_bytes(sizeof(ColorNode) + outline.path.outline().points.size_bytes());
    return make_clip(outline, to_pixels * Transform::scaling({1 / scale_, -1 / scale_}), std::move(child));
  }

  ColorFill::Stop make_stop(double offset, std::uint16_t palette_index, double alpha) {
    constexpr std::uint16_t text_color_index = 0xffff;
    count_bytes(sizeof(ColorFill::Stop));
    ColorFill::Stop stop{.offset = offset, .alpha = std::clamp(alpha, 0.0, 1.0)};
    if (palette_index == text_color_index) {
      glyph_.uses_text_color = true;
      return stop;
    }
    unsigned count = 1;
    hb_color_t color = 0;
    if (palette_index >= hb_ot_color_palette_get_colors(face_, 0, palette_index, &count, &color)) throw InvalidTable();
    stop.color =
        Color(hb_color_get_red(color), hb_color_get_green(color), hb_color_get_blue(color), hb_color_get_alpha(color));
    return stop;
  }

  ColorNode make_solid(std::uint16_t palette_index, double alpha) {
    return {.bounds = unbounded, .fill = ColorFill{.stops = {make_stop(0, palette_index, alpha)}}};
  }

  ColorNode read_gradient(const TableReader& paint, PaintFormat format, bool is_variable, const Transform& to_pixels) {
    ColorFill fill;
    const TableReader line = paint.follow_offset(1, 3);
    if (const std::uint32_t extend = line.read_unsigned(0, 1); extend <= std::to_underlying(ColorFill::Extend::reflect))
      fill.extend = static_cast<ColorFill::Extend>(extend);
    for (std::uint64_t i = 0; i < line.read_uint16(1); ++i) {
      const TableReader stop = line.skip_bytes(3 + i * (is_variable ? 10 : 6));
      fill.stops.push_back(make_stop(stop.read_f2dot14(0), stop.read_uint16(2), stop.read_f2dot14(4)));
    }
    std::ranges::stable_sort(fill.stops, {}, &ColorFill::Stop::offset);

    const Vec2 origin = paint.read_point(4);
    Transform from_gradient = Transform::translation(origin);
    if (format == PaintFormat::linear_gradient) {
      // The color changes towards the second point, and is constant towards the third.
      const Vec2 x_axis = paint.read_point(8) - origin;
      const Vec2 y_axis = paint.read_point(12) - origin;
      from_gradient = from_gradient * Transform{.a = x_axis.x, .b = x_axis.y, .c = y_axis.x, .d = y_axis.y};
      fill.type = ColorFill::Type::linear;
    } else if (format == PaintFormat::radial_gradient) {
      fill.type = ColorFill::Type::radial;
      fill.center_delta = paint.read_point(10) - origin;
      fill.start = paint.read_uint16(8);
      fill.delta = paint.read_uint16(14) - fill.start;
    } else {
      fill.type = ColorFill::Type::sweep;
      fill.start = paint.read_angle(8) + std::numbers::pi;  // The table's angles have a bias of half a turn.
      fill.delta = paint.read_angle(10) - paint.read_angle(8);
    }
    const std::optional<Transform> to_gradient = (to_pixels * from_gradient).inverse();
    if (!to_gradient || fill.stops.empty()) return {};
    fill.to_gradient = *to_gradient;
    return {.bounds = unbounded, .fill = std::move(fill)};
  }

  hb_face_t* face_;
  TableReader header_;
  double scale_;
  const std::function<GlyphOutline(std::uint16_t)>& load_outline_;
  ColorGlyph glyph_;
};

}  // namespace

std::optional<ColorGlyph> read_color_glyph(hb_face_t* face, std::uint16_t glyph_id, double scale,
                                           const std::function<GlyphOutline(std::uint16_t)>& load_outline) {
  const Blob table(hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R')));
  if (get_bytes(table).empty()) return std::nullopt;
  try {
    return ColorGlyphReader(face, get_bytes(table), scale, load_outline).read_glyph(glyph_id);
  } catch (const InvalidTable&) {
    return std::nullopt;
  }
}

}  // namespace lutin::detail
