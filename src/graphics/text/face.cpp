#include "graphics/text/face.hpp"

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include <fmt/core.h>
#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <new>
#include <span>
#include <tuple>

#include "core/files.hpp"
#include "graphics/text/pair_table.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace detail {
namespace {

constexpr std::size_t max_variations = 16;
constexpr std::size_t max_collection_faces = 1024;

std::uint64_t allocate_serial() {
  static std::atomic<std::uint64_t> last_serial = 0;
  return ++last_serial;
}

Blob copy_to_blob(std::string_view bytes) {
  return Blob(
      hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
}

/// Returns the SFNT data that FreeType decompressed for `face`. HarfBuzz cannot read WOFF.
Blob unpack_woff(FT_Face face) {
  FT_ULong size = 0;
  FT_Load_Sfnt_Table(face, 0, 0, nullptr, &size);
  std::string bytes(size, '\0');
  FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(bytes.data()), &size);
  return copy_to_blob(bytes);
}

std::string read_family(hb_face_t* face) {
  for (const hb_ot_name_id_t id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
    std::array<char, 256> name{};
    unsigned size = name.size();
    if (hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, name.data()) > 0) return {name.data(), size};
  }
  return "sans-serif";
}

FaceStyle read_style(hb_font_t* font) {
  return {.weight = hb_style_get_value(font, HB_STYLE_TAG_WEIGHT),
          .width = hb_style_get_value(font, HB_STYLE_TAG_WIDTH),
          .italic = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) != 0 ||
                    hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0};
}

FaceMetrics compute_metrics(hb_font_t* font, FT_Face face, double em) {
  hb_font_extents_t extents{};
  hb_font_get_extents_for_direction(font, HB_DIRECTION_LTR, &extents);
  const auto get_baseline = [&](hb_ot_layout_baseline_tag_t tag) -> std::optional<double> {
    hb_position_t height = 0;
    if (hb_ot_layout_get_baseline(font, tag, HB_DIRECTION_LTR, HB_OT_TAG_DEFAULT_SCRIPT, HB_OT_TAG_DEFAULT_LANGUAGE,
                                  &height) == 0) {
      return std::nullopt;
    }
    return height / em;
  };
  // The em square is divided in the ratio of the typographic ascent to the typographic descent.
  const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  const bool has_typographic_metrics = os2 != nullptr && os2->sTypoAscender > 0 && os2->sTypoDescender <= 0;
  const double ascender = has_typographic_metrics ? os2->sTypoAscender : extents.ascender;
  const double height = ascender - (has_typographic_metrics ? os2->sTypoDescender : extents.descender);
  return {.ascent = extents.ascender / em,
          .descent = -extents.descender / em,
          .line_gap = extents.line_gap / em,
          .em_ascent = height > 0 ? ascender / height : 1,
          .hanging = get_baseline(HB_OT_LAYOUT_BASELINE_TAG_HANGING),
          .ideographic = get_baseline(HB_OT_LAYOUT_BASELINE_TAG_IDEO_EMBOX_BOTTOM_OR_LEFT)};
}

/// FreeType skips a table that runs past the end of the file, and the font would then draw nothing.
bool has_glyph_data(FT_Face face) { return FT_IS_SCALABLE(face) || FT_HAS_FIXED_SIZES(face); }

std::vector<hb_ot_var_axis_info_t> read_axes(hb_font_t* font) {
  hb_face_t* face = hb_font_get_face(font);
  unsigned count = hb_ot_var_get_axis_count(face);
  std::vector<hb_ot_var_axis_info_t> axes(count);
  hb_ot_var_get_axis_infos(face, 0, &count, axes.data());
  return axes;
}

Set collect_characters(hb_font_t* font) {
  Set characters(hb_set_create());
  hb_face_collect_unicodes(hb_font_get_face(font), characters.get());
  return characters;
}

/// Whether every edge of `outline` is straight and axis-aligned, within one font unit.
bool is_rectilinear(const FT_Outline& outline) {
  int first = 0;
  for (const int last : std::span(outline.contours, outline.n_contours)) {
    for (int index = first; index <= last; ++index) {
      const FT_Vector& from = outline.points[index];
      const FT_Vector& to = outline.points[index == last ? first : index + 1];
      if (FT_CURVE_TAG(outline.tags[index]) != FT_CURVE_TAG_ON) return false;
      if (std::abs(to.x - from.x) > 1 && std::abs(to.y - from.y) > 1) return false;
    }
    first = last + 1;
  }
  return true;
}

/// Samples the printable ASCII glyphs, or the first glyphs of a face that has none. A smooth font has a few rectilinear
/// ones, such as "H", and a pixel font may have a few smooth ones, such as a logo.
bool has_rectilinear_glyphs(FT_Face face) {
  std::vector<FT_UInt> glyph_ids;
  for (FT_ULong character = '!'; character <= '~'; ++character) {
    if (const FT_UInt id = FT_Get_Char_Index(face, character); id != 0) glyph_ids.push_back(id);
  }
  if (glyph_ids.empty()) {
    for (FT_Long id = 1; id < std::min<FT_Long>(face->num_glyphs, 128); ++id) glyph_ids.push_back(id);
  }
  int outline_count = 0;
  int rectilinear_count = 0;
  for (const FT_UInt id : glyph_ids) {
    if (FT_Load_Glyph(face, id, FT_LOAD_NO_SCALE) != 0 || face->glyph->outline.n_points == 0) continue;
    ++outline_count;
    if (is_rectilinear(face->glyph->outline)) ++rectilinear_count;
  }
  return 2 * rectilinear_count > outline_count;
}

}  // namespace

Face::Face(Blob file, unsigned index, std::string_view name, const std::optional<FaceStyle>& variation)
    : serial_(allocate_serial()), file_(std::move(file)), index_(index) {
  open_scaler(name);
  const Blob tables(get_bytes(file_).starts_with("wOF") ? unpack_woff(scaler_.get()).release()
                                                        : hb_blob_reference(file_.get()));
  const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(tables.get(), index));
  shaper_.reset(hb_font_create(face.get()));
  if (variation) apply_variation(*variation);
  hb_font_make_immutable(shaper());
  units_per_em_ = hb_face_get_upem(face.get());
  family_ = read_family(face.get());
  style_ = read_style(shaper());
  metrics_ = compute_metrics(shaper(), scaler_.get(), units_per_em_);
  has_color_ = FT_HAS_COLOR(scaler_) ||
               !get_bytes(Blob(hb_face_reference_table(face.get(), HB_TAG('C', 'O', 'L', 'R')))).empty();
}

Face::~Face() = default;

void Face::open_scaler(std::string_view name) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  library_.reset(library);
  const std::string_view bytes = get_bytes(file_);
  if (bytes.empty()) throw Error(fmt::format("{}: the file is empty", name));
  FT_Face face = nullptr;
  const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                                            static_cast<FT_Long>(bytes.size()), static_cast<FT_Long>(index_), &face);
  scaler_.reset(face);
  if (error != 0 || !FT_IS_SFNT(face) || !has_glyph_data(face)) {
    throw Error(fmt::format("{}: not a TrueType, OpenType or WOFF font, or a damaged one", name));
  }
}

void Face::apply_variation(const FaceStyle& variation) {
  const std::vector<hb_ot_var_axis_info_t> axes = read_axes(shaper());
  const auto count = static_cast<unsigned>(axes.size());
  std::vector<float> values;
  std::vector<FT_Fixed> fixed_point_values;
  for (const hb_ot_var_axis_info_t& axis : axes) {
    float value = axis.default_value;
    if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT) value = variation.weight;
    if (axis.tag == HB_OT_TAG_VAR_AXIS_WIDTH) value = variation.width;
    if (axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC) value = variation.italic ? 1 : 0;
    if (axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && variation.italic) value = -14;
    values.push_back(std::clamp(value, axis.min_value, axis.max_value));
    fixed_point_values.push_back(static_cast<FT_Fixed>(values.back() * 65536));
  }
  hb_font_set_var_coords_design(shaper(), values.data(), count);
  FT_Set_Var_Design_Coordinates(scaler_.get(), count, fixed_point_values.data());
}

SharedFace Face::get_variation(const FaceStyle& requested) const {
  if (hb_ot_var_has_data(hb_font_get_face(shaper())) == 0) return shared_from_this();
  const std::scoped_lock lock(mutex_);
  for (const auto& [style, face] : variations_) {
    if (style == requested) return face;
  }
  if (variations_.size() == max_variations) variations_.erase(variations_.begin());
  auto face = std::make_shared<Face>(Blob(hb_blob_reference(file_.get())), index_, family_, requested);
  return variations_.emplace_back(requested, std::move(face)).second;
}

bool Face::is_pixel_font() const {
  std::call_once(pixel_font_detected_, [this] {
    auto [lock, face] = scaler();
    is_pixel_font_ = FT_IS_SCALABLE(face) ? has_rectilinear_glyphs(face) : !has_color_;
  });
  return is_pixel_font_;
}

bool Face::hides_face(const Face& older) const {
  const auto get_range = [](const hb_ot_var_axis_info_t& axis) {
    return std::tuple(axis.tag, axis.min_value, axis.max_value);
  };
  return style_ == older.style_ && has_color_ == older.has_color_ &&
         std::ranges::equal(read_axes(shaper()), read_axes(older.shaper()), {}, get_range, get_range) &&
         hb_set_is_subset(collect_characters(older.shaper()).get(), collect_characters(shaper()).get()) != 0;
}

bool Face::has_character(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper(), character, &glyph) != 0;
}

bool Face::has_feature(hb_tag_t feature) const {
  hb_tag_t tag = 0;
  for (unsigned index = 0, count = 1; count == 1; ++index) {
    hb_ot_layout_table_get_feature_tags(hb_font_get_face(shaper()), HB_OT_TAG_GSUB, index, &count, &tag);
    if (count == 1 && tag == feature) return true;
  }
  return false;
}

const PairTable& Face::pairs() const {
  std::call_once(pairs_initialized_, [this] { pairs_ = std::make_unique<PairTable>(shaper()); });
  return *pairs_;
}

namespace {

template <int style>
const SharedFace& get_default_style_face() {
  static const SharedFace face = std::make_shared<Face>(default_face_file(style), 0, "the default face");
  return face;
}

}  // namespace

const SharedFace& default_face(const FaceStyle& style) {
  if (style.weight > 500) return style.italic ? get_default_style_face<3>() : get_default_style_face<1>();
  return style.italic ? get_default_style_face<2>() : get_default_style_face<0>();
}

}  // namespace detail

Font Font::load(std::string_view path) { return decode(detail::read_file(path), path); }

Font Font::decode(std::span<const std::byte> bytes, std::string_view name) {
  detail::check_file_size(name, bytes.size());
  const detail::Blob file =
      detail::copy_to_blob(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  const auto open_face = [&](std::size_t index) {
    return std::make_shared<detail::Face>(detail::Blob(hb_blob_reference(file.get())), index, name);
  };
  detail::FaceList faces = {open_face(0)};
  const std::size_t face_count = faces.front()->face_count();
  if (face_count > detail::max_collection_faces) {
    throw Error(fmt::format("{}: a collection of {} faces is past the limit of {}", name, face_count,
                            detail::max_collection_faces));
  }
  while (faces.size() < face_count) faces.push_back(open_face(faces.size()));
  Font font;
  font.faces_ = std::make_shared<detail::FaceList>(std::move(faces));
  return font;
}

std::string Font::family() const { return face_list()->front()->family(); }

std::vector<Font> Font::faces() const {
  std::vector<Font> fonts;
  for (const detail::SharedFace& face : *face_list())
    fonts.emplace_back().faces_ = std::make_shared<detail::FaceList>(1, face);
  return fonts;
}

const std::shared_ptr<const detail::FaceList>& Font::face_list() const {
  if (faces_) return faces_;
  static const auto default_faces = std::make_shared<const detail::FaceList>(1, detail::default_face());
  return default_faces;
}

}  // namespace lutin
