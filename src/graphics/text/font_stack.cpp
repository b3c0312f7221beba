#include "graphics/text/font_stack.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "graphics/text/system_fonts.hpp"

namespace lutin::detail {
namespace {

constexpr std::array<float, 9> stretch_widths = {50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200};
constexpr float min_bold_weight = 600;

/// Returns the sort key of `face` in CSS font matching: width, then slope, then weight. Width and weight each prefer
/// one side of the `requested` value.
auto compute_style_distance(const FaceStyle& requested, const FaceStyle& face) {
  const bool is_on_unpreferred_width_side =
      requested.width <= 100 ? face.width > requested.width : face.width < requested.width;
  int weight_side =
      static_cast<int>(requested.weight > 500 ? face.weight < requested.weight : face.weight > requested.weight);
  if (requested.weight >= 400 && face.weight > requested.weight && face.weight <= 500) weight_side = -1;
  return std::tuple(is_on_unpreferred_width_side, std::abs(face.width - requested.width),
                    face.italic != requested.italic, face.weight != requested.weight, weight_side,
                    std::abs(face.weight - requested.weight));
}

/// HarfBuzz synthesizes any space from U+0020, and an accented letter from its canonical decomposition.
bool can_render(const Face& face, char32_t c) {
  if (face.has_character(c) || is_default_ignorable(c)) return true;
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  if (hb_unicode_general_category(unicode, c) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR) {
    return face.has_character(' ');
  }
  hb_codepoint_t base = 0;
  hb_codepoint_t mark = 0;
  return hb_unicode_decompose(unicode, c, &base, &mark) != 0 && can_render(face, base) &&
         (mark == 0 || face.has_character(mark));
}

bool can_render(const Face& face, Characters cluster) {
  if (std::ranges::all_of(cluster, [&](char32_t c) { return can_render(face, c); })) return true;
  hb_codepoint_t composed = cluster.front();
  for (const char32_t mark : cluster.subspan(1)) {
    if (hb_unicode_compose(hb_unicode_funcs_get_default(), composed, mark, &composed) == 0) return false;
  }
  return face.has_character(composed);
}

}  // namespace

FontStack::FontStack(const FontRequest& request, const FontSet* added_fonts, const TextOptions& options)
    : request_(request),
      added_fonts_(added_fonts),
      language_(options.get_shaping_language()),
      style_{static_cast<float>(request.weight), stretch_widths.at(static_cast<std::size_t>(options.stretch)),
             request.italic} {
  while (sized_faces_.empty()) add_next_family();
}

bool FontStack::add_next_family() {
  const std::size_t next = next_family_;
  if (next > request_.families.size()) return false;
  ++next_family_;
  if (next == request_.families.size()) {
    family_faces_.push_back(intern_face(default_face(style_)));
  } else if (next == 0 && request_.face) {
    family_faces_.push_back(intern_face(request_.face));
  } else {
    add_family(request_.families[next]);
  }
  return true;
}

void FontStack::add_family(const Family& family) {
  const std::vector<SharedFace> faces = added_fonts_ != nullptr ? added_fonts_->find_faces(family.name) : FaceList();
  if (faces.empty()) {
    const bool is_default = family.generic && family.name == "sans-serif";
    if (const SharedFace face = is_default ? default_face(style_) : find_system_family(family, style_)) {
      family_faces_.push_back(intern_face(face));
    }
    return;
  }
  // Faces that match equally well may cover different characters. The newest has priority.
  const auto get_distance = [&](const SharedFace& face) {
    return compute_style_distance(style_, face->get_variation(style_)->style());
  };
  const auto min_distance = get_distance(*std::ranges::min_element(faces, {}, get_distance));
  for (const SharedFace& face : faces) {
    if (get_distance(face) == min_distance) family_faces_.push_back(intern_face(face));
  }
}

FontStack::Index FontStack::select_face(Characters cluster) {
  if (has_emoji_modifier(cluster)) {
    if (const auto index = find_face(cluster, true)) return *index;
  }
  if (const auto index = find_face(cluster, false)) return *index;
  return cluster.size() > 1 ? find_face(cluster.first(1), false).value_or(primary) : primary;
}

std::optional<FontStack::Index> FontStack::find_face(Characters cluster, bool color_only) {
  for (std::size_t i = 0;; ++i) {
    while (i == family_faces_.size() && add_next_family()) {
    }
    if (i == family_faces_.size()) break;
    const Face& face = *sized_faces_[family_faces_[i]].face;
    if ((face.has_color() || !color_only) && can_render(face, cluster)) return family_faces_[i];
  }
  const SharedFace face = find_system_fallback(cluster, is_emoji(cluster), style_, language_);
  if (!face || (color_only && !face->has_color())) return std::nullopt;
  return intern_face(face);
}

FontStack::Index FontStack::get_small_caps_index(Index index) {
  SizedFace sized_face = sized_faces_[index];
  sized_face.size = sized_face.size < min_rounded_font_size ? sized_face.size * 0.7 : std::round(sized_face.size * 0.7);
  return intern_face(sized_face);
}

FontStack::Index FontStack::intern_face(const SharedFace& face) {
  // As in browsers, sizes are multiples of FreeType's 1/64 px.
  const double size = request_.size;
  SizedFace sized_face{face->get_variation(style_), size < min_rounded_font_size ? size : std::floor(size * 64) / 64};
  const FaceStyle& face_style = sized_face.face->style();
  if (style_.weight >= min_bold_weight && face_style.weight < min_bold_weight && !face->has_color()) {
    // Small text needs relatively more emboldening to look bold.
    sized_face.embolden = std::lerp(1.0 / 24, 1.0 / 32, std::clamp((sized_face.size - 9) / 27, 0.0, 1.0));
  }
  sized_face.slant = style_.italic && !face_style.italic && !face->has_color();
  return intern_face(sized_face);
}

FontStack::Index FontStack::intern_face(const SizedFace& sized_face) {
  const auto index = static_cast<Index>(std::ranges::find(sized_faces_, sized_face) - sized_faces_.begin());
  if (index == sized_faces_.size()) sized_faces_.push_back(sized_face);
  return index;
}

}  // namespace lutin::detail
