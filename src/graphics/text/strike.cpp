#include "graphics/text/strike.hpp"

#include FT_BITMAP_H
#include FT_OUTLINE_H

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

#include "graphics/image/bitmap.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

constexpr std::size_t max_bytes = std::size_t{24} << 20;
/// In pixels. Only a corrupt glyph has a bitmap or mask near this size.
constexpr unsigned max_glyph_side = 2048;
constexpr double synthetic_slant = 0.25;

using GammaTable = std::array<std::uint8_t, 256>;

const GammaTable& get_gamma_table(Luminance luminance) {
  static const auto tables = [] {
    // These follow the curves that Chromium uses for black, gray and white text.
    constexpr std::array exponents = {1.04, 0.92, 0.83};
    std::array<GammaTable, exponents.size()> curves{};
    for (std::size_t i = 0; i < curves.size(); ++i) {
      for (int level = 1; level < 256; ++level) curves[i][level] = to_level(math::pow(level / 255.0, exponents[i]));
    }
    return curves;
  }();
  return tables[static_cast<std::size_t>(luminance)];
}

FT_Fixed to_fixed(double value) { return std::lround(value * 65536); }

/// Selects the smallest fixed size of a bitmap font that is >= `requested`, or else the largest.
FT_Error select_bitmap_size(FT_Face face, FT_Pos requested) {
  const std::span sizes(face->available_sizes, face->num_fixed_sizes);
  const auto best = std::ranges::min_element(sizes, {}, [&](const FT_Bitmap_Size& size) {
    return std::pair(size.y_ppem < requested, std::abs(size.y_ppem - requested));
  });
  return FT_Select_Size(face, static_cast<FT_Int>(best - sizes.begin()));
}

/// Strikes share `face`, so after an error the caller must not load glyphs: they would have another strike's size.
FT_Error set_size(FT_Face face, FT_Pos size) {
  if (!FT_IS_SCALABLE(face)) return select_bitmap_size(face, size);
  if (face->size->metrics.y_scale == FT_DivFix(size, face->units_per_EM)) return 0;
  return FT_Set_Char_Size(face, 0, size, 0, 0);
}

Path to_path(FT_Outline& outline) {
  static constexpr auto get_path = [](void* user) -> Path& { return *static_cast<Path*>(user); };
  static constexpr auto get_x = [](const FT_Vector* point) { return static_cast<double>(point->x) / 64; };
  static constexpr auto get_y = [](const FT_Vector* point) { return static_cast<double>(point->y) / -64; };
  static constexpr FT_Outline_Funcs callbacks = {
      .move_to =
          [](const FT_Vector* to, void* user) {
            get_path(user).close_path();
            get_path(user).move_to(get_x(to), get_y(to));
            return 0;
          },
      .line_to =
          [](const FT_Vector* to, void* user) {
            get_path(user).line_to(get_x(to), get_y(to));
            return 0;
          },
      .conic_to =
          [](const FT_Vector* control, const FT_Vector* to, void* user) {
            get_path(user).quadratic_curve_to(get_x(control), get_y(control), get_x(to), get_y(to));
            return 0;
          },
      .cubic_to =
          [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
            get_path(user).bezier_curve_to(get_x(first), get_y(first), get_x(second), get_y(second), get_x(to),
                                           get_y(to));
            return 0;
          }};
  Path result;
  FT_Outline_Decompose(&outline, &callbacks, &result);
  result.close_path();
  return result;
}

Rect compute_bounds(const FT_Outline& outline) {
  FT_BBox box;
  FT_Outline_Get_CBox(&outline, &box);
  return {Vec2(box.xMin, -box.yMax) / 64, Vec2(box.xMax - box.xMin, box.yMax - box.yMin) / 64};
}

std::size_t count_bytes(const Bitmap& bitmap) { return bitmap.stride() * bitmap.size().height * sizeof(Pixel) + 1024; }

/// The pixels per em at which to rasterize a color glyph for `pixel_size` on screen. Large sizes are rounded up to one
/// of eight in each octave, so that a zoom reuses pictures.
int choose_picture_size(double pixel_size) {
  constexpr unsigned max_exact_size = 64;
  constexpr double max_size = 1024;
  const auto size = static_cast<unsigned>(std::ceil(std::clamp(pixel_size - 1e-6, 1.0, max_size)));
  const unsigned step = size <= max_exact_size ? 1 : std::bit_floor(size) / 8;
  return static_cast<int>((size + step - 1) / step * step);
}

bool render_glyph(FT_GlyphSlot slot) {
  if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
    const Rect bounds = compute_bounds(slot->outline);
    if (std::max(bounds.width, bounds.height) > max_glyph_side) return false;
  }
  const FT_Bitmap& bitmap = slot->bitmap;
  return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0 && std::min(bitmap.width, bitmap.rows) > 0 &&
         std::max(bitmap.width, bitmap.rows) <= max_glyph_side;
}

void copy_colors(const FT_Bitmap& source, Bitmap& destination) {
  for (int y = 0; y < destination.size().height; ++y) {
    const unsigned char* bgra = source.buffer + std::ptrdiff_t{y} * source.pitch;
    for (int x = 0; x < destination.size().width; ++x, bgra += 4) {
      destination.row(y)[x] = bgra[2] | bgra[1] << 8 | bgra[0] << 16 | Pixel{bgra[3]} << 24;
    }
  }
}

void copy_coverage(FT_GlyphSlot slot, const GammaTable& gamma_table, Bitmap& destination) {
  FT_Bitmap bytes{};
  if (FT_Bitmap_Convert(slot->library, &slot->bitmap, &bytes, 1) != 0) throw std::bad_alloc();
  const int step = 255 / (bytes.num_grays - 1);
  for (int y = 0; y < destination.size().height; ++y) {
    const unsigned char* row = bytes.buffer + std::ptrdiff_t{y} * bytes.pitch;
    for (int x = 0; x < destination.size().width; ++x) destination.row(y)[x] = gamma_table[row[x] * step] * 0x01010101U;
  }
  FT_Bitmap_Done(slot->library, &bytes);
}

}  // namespace

Luminance classify_luminance(Color color) {
  return static_cast<Luminance>((54 * color.r + 183 * color.g + 19 * color.b) * 3 >> 16);
}

Strike::Strike(const Face& face, const Key& key, std::size_t& bytes) : face_(&face), key_(key), bytes_(bytes) {
  bytes_ += sizeof(Strike) + 1024;  // An empty deque allocates too.
}

bool Strike::load_glyph(FT_Face face, std::uint16_t id) const {
  FT_Int32 flags = face_->has_pictures() ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP;
  flags |= key_.hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
  if (set_size(face, key_.size) != 0 || FT_Load_Glyph(face, id, flags) != 0) return false;
  if (face->glyph->format == FT_GLYPH_FORMAT_BITMAP) return true;
  // FreeType prefers a glyph's SVG picture, which it cannot render. Such a glyph has a plain outline too.
  if (face->glyph->format != FT_GLYPH_FORMAT_OUTLINE &&
      FT_Load_Glyph(face, id, (flags & ~FT_LOAD_COLOR) | FT_LOAD_NO_BITMAP) != 0)
    return false;

  FT_Outline& outline = face->glyph->outline;
  if (const FT_Pos strength = std::lround(key_.embolden * static_cast<float>(key_.size)); strength > 0) {
    FT_Outline_Embolden(&outline, strength);
    FT_Outline_Translate(&outline, -strength / 2, -strength / 2);
  }
  const FT_Matrix matrix{to_fixed(key_.stretch), to_fixed(key_.slant ? synthetic_slant * key_.stretch : 0), 0,
                         to_fixed(1)};
  FT_Outline_Transform(&outline, &matrix);
  return true;
}

Image Strike::make_image(FT_GlyphSlot slot) {
  const Size size{static_cast<int>(slot->bitmap.width), static_cast<int>(slot->bitmap.rows)};
  const auto bitmap = std::make_shared<Bitmap>(size);
  if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
    copy_colors(slot->bitmap, *bitmap);
  } else {
    copy_coverage(slot, get_gamma_table(key_.luminance), *bitmap);
  }
  bytes_ += count_bytes(*bitmap);
  return Image(bitmap);
}

std::optional<ColorGlyph> Strike::load_color_tree(FT_Face face, std::uint16_t id) const {
  if (!face_->has_color()) return std::nullopt;
  const auto load_outline = [&](std::uint16_t layer_id) -> GlyphOutline {
    if (!load_glyph(face, layer_id) || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return {};
    return {to_path(face->glyph->outline), compute_bounds(face->glyph->outline)};
  };
  return read_color_glyph(hb_font_get_face(face_->shaper()), id, size() / face_->units_per_em(), load_outline);
}

const Glyph& Strike::rasterize_color_tree(std::uint16_t id, double pixel_size, Color text_color,
                                          ColorGlyphRasterizer rasterize) {
  const Glyph& source = glyph(id);
  // The text's alpha is applied to the whole picture when it is drawn.
  const Color color = source.color_tree->uses_text_color ? text_color.with_alpha(1) : Color();
  const int picture_size = choose_picture_size(pixel_size);
  Glyph& result = color_pictures_[{id, picture_size, color.r << 16 | color.g << 8 | color.b}];
  if (!result.picture.empty()) return result;
  const double scale =
      std::min(picture_size / size(), max_glyph_side / std::max(source.bounds.width, source.bounds.height));
  const IntRect box =
      IntRect().inflated(1 << 30).intersect_rounded_out(Transform::scaling({scale, scale}).bounds(source.bounds));
  result.picture = rasterize(source.color_tree->root, scale, box, color);
  result.bounds = Transform::scaling({1 / scale, 1 / scale}).bounds(box.rect());
  result.colored = true;
  bytes_ += sizeof(Glyph) + count_bytes(*result.picture.bitmap());
  return result;
}

const Glyph& Strike::glyph(std::uint16_t id) {
  const auto [entry, is_new] = glyphs_.try_emplace(id);
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;
  bytes_ += sizeof(Glyph);
  auto [lock, face] = face_->scaler();
  if (std::optional<ColorGlyph> tree = load_color_tree(face, id)) {
    bytes_ += tree->byte_count;
    if (tree->root.bounds.empty()) return glyph;
    glyph.bounds = tree->root.bounds.rect();
    glyph.color_tree = std::make_unique<ColorGlyph>(std::move(*tree));
    return glyph;
  }
  if (!load_glyph(face, id)) return glyph;
  FT_GlyphSlot slot = face->glyph;
  if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
    glyph.outline = to_path(slot->outline);
    glyph.bounds = compute_bounds(slot->outline);
    bytes_ += glyph.outline.outline().points.size_bytes();
  } else if (render_glyph(slot)) {
    glyph.picture = make_image(slot);
    glyph.colored = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    const double scale = FT_IS_SCALABLE(face) ? 1 : size() / std::max<int>(face->size->metrics.y_ppem, 1);
    glyph.bounds = {Vec2(slot->bitmap_left, -slot->bitmap_top) * scale, Vec2(glyph.picture.size()) * scale};
  }
  return glyph;
}

const Mask& Strike::add_mask(std::uint16_t id, int phase) {
  const std::size_t page = id / glyphs_per_page;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (!pages_[page]) {
    pages_[page] = std::make_unique<Page>();
    bytes_ += sizeof(Page) + page * sizeof(void*);
  }
  Mask& mask = (*pages_[page])[id % glyphs_per_page][phase];
  Image& image = images_.emplace_back();
  mask.image = &image;
  auto [lock, face] = face_->scaler();
  FT_GlyphSlot slot = face->glyph;
  if (!load_glyph(face, id)) return mask;
  FT_Outline_Translate(&slot->outline, phase * 64 / phases, -key_.y_phase * 64 / phases);
  if (!render_glyph(slot)) return mask;
  image = make_image(slot);
  return mask = {&image,
                 image.bitmap()->slot(),
                 static_cast<std::int16_t>(image.width()),
                 static_cast<std::int16_t>(image.height()),
                 slot->bitmap_left,
                 -slot->bitmap_top};
}

std::size_t StrikeCache::Hash::operator()(const Strike::Key& key) const {
  return static_cast<std::size_t>(key.face_serial << 4) + std::size_t{4} * key.y_phase +
         std::size_t{0x9e3779b1} * key.size + std::bit_cast<std::uint32_t>(key.stretch) +
         static_cast<std::size_t>(key.luminance);
}

Strike& StrikeCache::get_strike(const SizedFace& sized_face, double size, Strike::Key key) {
  key.face_serial = sized_face.face->serial();
  key.size = static_cast<std::int32_t>(size * 64 + 1e-6);
  key.embolden = static_cast<float>(sized_face.embolden);
  key.slant = sized_face.slant;
  key.hinted &= !sized_face.slant;
  return strikes_.try_emplace(key, *sized_face.face, key, bytes_).first->second;
}

Strike& StrikeCache::get_grid_fitted_strike(const SizedFace& sized_face, Vec2 scale, bool hinted, Luminance luminance,
                                            int y_phase) {
  return get_strike(sized_face, sized_face.size * scale.y,
                    {.stretch = static_cast<float>(scale.x / scale.y),
                     .hinted = hinted,
                     .luminance = luminance,
                     .y_phase = static_cast<std::uint8_t>(y_phase)});
}

Strike& StrikeCache::get_scalable_strike(const SizedFace& sized_face) {
  return get_strike(sized_face, max_fitted_size, {});
}

void StrikeCache::trim() {
  if (bytes_ <= max_bytes) return;
  strikes_.clear();
  bytes_ = 0;
}

}  // namespace lutin::detail
