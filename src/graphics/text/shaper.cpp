// Text is itemized into runs that share a face, a script and a direction. The runs are reordered visually. Each is
// shaped with the pair table if possible, and otherwise by HarfBuzz.
#include "graphics/text/shaper.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "graphics/text/letter_case.hpp"
#include "graphics/text/pair_table.hpp"

namespace lutin::detail {
namespace {

constexpr hb_tag_t small_caps_tag = HB_TAG('s', 'm', 'c', 'p');
constexpr hb_tag_t capitals_to_small_caps_tag = HB_TAG('c', '2', 's', 'c');
constexpr hb_tag_t unicase_tag = HB_TAG('u', 'n', 'i', 'c');

/// If `rounded`, metrics are rounded as in Chromium, so that baselines are on the same pixel rows.
FontMetrics compute_metrics(const SizedFace& sized_face, bool rounded) {
  const auto round = [&](double value) { return rounded ? std::round(value) : value; };
  const FaceMetrics& face = sized_face.face->metrics();
  const double ascent = round(face.ascent * sized_face.size);
  const double descent = round(face.descent * sized_face.size);
  const double em_ascent = round(face.em_ascent * sized_face.size * 64) / 64;
  return {.ascent = ascent,
          .descent = descent,
          .em_ascent = em_ascent,
          .em_descent = sized_face.size - em_ascent,
          .hanging = face.hanging ? *face.hanging * sized_face.size : 0.8 * ascent,
          .ideographic = face.ideographic ? *face.ideographic * sized_face.size : -descent,
          .line_height = ascent + descent + round(face.line_gap * sized_face.size)};
}

FontUnits compute_units(const SizedFace& sized_face) {
  hb_font_t* font = sized_face.face->shaper();
  const double scale = sized_face.size / sized_face.face->units_per_em();
  const auto get_metric = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t units = 0;
    hb_ot_metrics_get_position_with_fallback(font, tag, &units);
    return units * scale;
  };
  hb_codepoint_t zero = 0;
  const bool has_zero = hb_font_get_nominal_glyph(font, '0', &zero) != 0;
  return {.em = sized_face.size,
          .ex = get_metric(HB_OT_METRICS_TAG_X_HEIGHT),
          .ch = has_zero ? hb_font_get_glyph_h_advance(font, zero) * scale : sized_face.size / 2,
          .cap = get_metric(HB_OT_METRICS_TAG_CAP_HEIGHT)};
}

std::vector<hb_feature_t> select_features(const TextOptions& options, const Face& face) {
  std::vector<hb_feature_t> features;
  const auto set_feature = [&](hb_tag_t tag, bool enabled) {
    features.push_back({tag, enabled ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  };
  if (options.kerning == FontKerning::none) set_feature(HB_TAG('k', 'e', 'r', 'n'), false);
  if (options.letter_spacing.value != 0 || options.rendering == TextRendering::optimize_speed) {
    for (const char* ligatures : {"liga", "clig", "calt"}) set_feature(hb_tag_from_string(ligatures, 4), false);
  }
  using enum FontVariantCaps;
  const FontVariantCaps caps = options.caps;
  constexpr hb_tag_t petite_tag = HB_TAG('p', 'c', 'a', 'p');
  const bool petite = (caps == petite_caps || caps == all_petite_caps) && face.has_feature(petite_tag);
  if (caps == all_small_caps || caps == all_petite_caps) {
    set_feature(petite ? HB_TAG('c', '2', 'p', 'c') : capitals_to_small_caps_tag, true);
  }
  if (caps >= small_caps && caps <= all_petite_caps) set_feature(petite ? petite_tag : small_caps_tag, true);
  if (caps == unicase) set_feature(unicase_tag, true);
  if (caps == titling_caps) set_feature(HB_TAG('t', 'i', 't', 'l'), true);
  return features;
}

bool is_neutral_script(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

hb_script_t get_script(char32_t c) { return hb_unicode_script(hb_unicode_funcs_get_default(), c); }

/// Punctuation and digits inherit the preceding script. At the start of `text` they take the first specific script.
hb_script_t find_first_script(Characters text) {
  const auto letter = std::ranges::find_if_not(text, is_neutral_script, get_script);
  return letter == text.end() ? HB_SCRIPT_LATIN : get_script(*letter);
}

/// Rule L2 of the bidirectional algorithm.
void reorder_visually(auto& runs) {
  int max_level = 0;
  for (const auto& run : runs) max_level = std::max(max_level, run.level);
  for (int level = max_level; level > 0; --level) {
    const auto is_at_least_level = [&](const auto& run) { return run.level >= level; };
    for (auto end = runs.begin(); end != runs.end();) {
      const auto start = std::find_if(end, runs.end(), is_at_least_level);
      end = std::find_if_not(start, runs.end(), is_at_least_level);
      std::reverse(start, end);
    }
  }
}

}  // namespace

double FontMetrics::get_baseline_height(TextBaseline baseline) const {
  switch (baseline) {
    case TextBaseline::top: return em_ascent;
    case TextBaseline::hanging: return hanging;
    case TextBaseline::middle: return (em_ascent - em_descent) / 2;
    case TextBaseline::ideographic: return ideographic;
    case TextBaseline::bottom: return -em_descent;
    default: return 0;
  }
}

const FontRequest& get_font_request(const std::shared_ptr<const FontRequest>& font) {
  static const FontRequest initial;
  return font ? *font : initial;
}

TextShaper::TextShaper(ShapingScratch& scratch, const std::shared_ptr<const FontRequest>& request,
                       const std::shared_ptr<const FontSet>& added, const TextOptions& options)
    : scratch_(scratch),
      request_(request),
      added_(added),
      options_(options),
      stack_(get_font_request(request), added.get(), options_),
      metrics_(compute_metrics(stack_[FontStack::primary], rounds_metrics())),
      shapes_by_word_(options.kerning != FontKerning::normal && options.rendering < TextRendering::optimize_legibility),
      features_(select_features(options, *stack_[FontStack::primary].face)) {
  const SizedFace& primary = stack_[FontStack::primary];
  if (options.letter_spacing.value != 0 || options.word_spacing.value != 0) {
    const FontUnits units = compute_units(primary);
    // Clamped so that the total spacing of a line fits a float.
    constexpr double max_spacing = 1e9;
    letter_spacing_ = std::clamp(to_pixels(options.letter_spacing, units), -max_spacing, max_spacing);
    word_spacing_ = std::clamp(to_pixels(options.word_spacing, units), -max_spacing, max_spacing);
  }
  if (options.caps == FontVariantCaps::normal && language() == nullptr) pairs_ = &primary.face->pairs();
}

Line TextShaper::shape(std::string_view text) {
  check_length(text);
  Buffer<ShapedGlyph>& glyphs = scratch_.glyphs;
  glyphs.clear();
  double width = 0;
  const std::span bytes(reinterpret_cast<const unsigned char*>(text.data()), text.size());
  if (!right_to_left() && shape_with_pair_table(bytes, width, glyphs)) return {{glyphs.begin(), glyphs.end()}, width};

  const ShapedText* cached = shape_cache_.find(text);
  if (cached == nullptr) {
    width = shape_fully(text, glyphs);
    cached = &shape_cache_.add(text, {{glyphs.begin(), glyphs.end()}, width}, glyphs.size() * sizeof(ShapedGlyph));
  }
  return {cached->glyphs, cached->width, true};
}

double TextShaper::shape_fully(std::string_view text, Buffer<ShapedGlyph>& glyphs) {
  double pen = 0;
  scratch_.text.decode(text);
  std::ranges::replace_if(scratch_.text.characters, is_white_space, ' ');
  find_bidi_levels(scratch_.text.characters, right_to_left(), scratch_.bidi);
  split_into_runs();
  reorder_visually(scratch_.runs);
  for (const TextRun& run : scratch_.runs) {
    const Characters characters = Characters(scratch_.text.characters).subspan(run.start, run.end - run.start);
    const bool is_space = characters.size() == 1 && characters.front() == ' ';
    const bool is_latin = run.script == HB_SCRIPT_LATIN && run.level % 2 == 0;
    if (run.sized_face == FontStack::primary && (is_latin || is_space) &&
        shape_with_pair_table(characters, pen, glyphs))
      continue;
    shape_with_harfbuzz(run, pen, glyphs);
  }
  return pen;
}

void TextShaper::split_into_runs() {
  const std::span text(scratch_.text.characters);
  std::vector<TextRun>& runs = scratch_.runs;
  runs.clear();
  hb_script_t script = find_first_script(text);
  for (std::size_t start = 0; start < text.size(); start = runs.back().end) {
    const std::size_t end = find_cluster_end(text, start);
    std::uint32_t& first = text[start];
    if (const hb_script_t cluster_script = get_script(first); !is_neutral_script(cluster_script))
      script = cluster_script;
    FontStack::Index sized_face = FontStack::primary;
    if (is_default_ignorable(first) && !runs.empty()) {
      sized_face = runs.back().sized_face;  // A joiner or a soft hyphen must not split the word that it is in.
    } else if (end > start + 1 || pairs_ == nullptr || pairs_->letter(first).glyph == 0) {
      sized_face = stack_.select_face(text.subspan(start, end - start));
    }
    if (synthesizes_caps(*stack_[sized_face].face) && is_small_capital(first, options_.caps)) {
      first = to_uppercase(first);
      sized_face = stack_.get_small_caps_index(stack_.select_face(text.subspan(start, end - start)));
    }
    const TextRun run{
        .start = start, .end = end, .level = scratch_.bidi.levels[start], .script = script, .sized_face = sized_face};
    const bool extends_last_run = !runs.empty() && runs.back().level == run.level && runs.back().script == script &&
                                  runs.back().sized_face == sized_face &&
                                  !(shapes_by_word_ && (first == ' ' || text[start - 1] == ' '));
    if (extends_last_run) {
      runs.back().end = end;
    } else {
      runs.push_back(run);
    }
  }
}

bool TextShaper::synthesizes_caps(const Face& face) const {
  switch (options_.caps) {
    case FontVariantCaps::small_caps:
    case FontVariantCaps::petite_caps: return !face.has_feature(small_caps_tag);
    case FontVariantCaps::all_small_caps:
    case FontVariantCaps::all_petite_caps: return !face.has_feature(capitals_to_small_caps_tag);
    case FontVariantCaps::unicase: return !face.has_feature(unicase_tag);
    default: return false;
  }
}

/// Returns false, with `pen` and the contents of `glyphs` unchanged, if any of `text` needs HarfBuzz.
template <class Char>
bool TextShaper::shape_with_pair_table(std::span<const Char> text, double& pen, Buffer<ShapedGlyph>& glyphs) const {
  if (pairs_ == nullptr) return false;
  const PairTable& pairs = *pairs_;
  const SizedFace& sized_face = stack_[FontStack::primary];
  const double scale = sized_face.size / sized_face.face->units_per_em();
  // Branchless bit masks and lookup tables, because spaces are unpredictable.
  const int kerning_mask = options_.kerning != FontKerning::none ? -1 : 0;
  const std::array<int, 2> kerning_masks = {kerning_mask, shapes_by_word_ ? 0 : kerning_mask};
  const std::array<double, 2> spacings = {letter_spacing_, letter_spacing_ + word_spacing_};

  glyphs.reserve(glyphs.size() + text.size());
  ShapedGlyph* out = glyphs.data() + glyphs.size();
  std::int64_t units = 0;
  double origin = pen;
  char32_t previous = PairTable::start;
  for (const char32_t c : text) {
    if (c >= PairTable::character_count) return false;
    const int kerning = pairs.kerning(previous, c, scratch_.pair_buffer);
    if (kerning == PairTable::needs_shaping) return false;
    const PairTable::Letter letter = pairs.letter(c);
    units += kerning & kerning_masks[static_cast<int>(c == ' ') | static_cast<int>(previous == ' ')];
    *out++ = {static_cast<float>(origin + static_cast<double>(units) * scale), 0, letter.glyph, FontStack::primary};
    units += letter.advance;
    origin += spacings[c == ' ' ? 1 : 0];
    previous = c;
  }
  glyphs.resize(glyphs.size() + text.size());
  pen = origin + static_cast<double>(units) * scale;
  return true;
}

void TextShaper::shape_with_harfbuzz(const TextRun& run, double& pen, Buffer<ShapedGlyph>& glyphs) const {
  const std::vector<std::uint32_t>& text = scratch_.text.characters;
  const SizedFace& sized_face = stack_[run.sized_face];
  hb_buffer_t* buffer = scratch_.run_buffer.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, text.data(), static_cast<int>(text.size()), static_cast<unsigned>(run.start),
                           static_cast<int>(run.end - run.start));
  const hb_segment_properties_t properties = {.direction = run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL,
                                              .script = run.script,
                                              .language = hb_language_from_string(language(), -1)};
  hb_buffer_set_segment_properties(buffer, &properties);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(sized_face.face->shaper(), buffer, features_.data(), static_cast<unsigned>(features_.size()));

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const double scale = sized_face.size / sized_face.face->units_per_em();
  const double run_letter_spacing = is_cursive(run.script) ? 0 : letter_spacing_;
  for (unsigned i = 0; i < count; ++i) {
    glyphs.append() = {static_cast<float>(pen + positions[i].x_offset * scale),
                       static_cast<float>(-positions[i].y_offset * scale),
                       static_cast<std::uint16_t>(infos[i].codepoint), run.sized_face};
    pen += positions[i].x_advance * scale;
    if (i + 1 < count && infos[i + 1].cluster == infos[i].cluster) continue;
    const char32_t c = text[infos[i].cluster];
    pen += c == ' ' || c == no_break_space ? letter_spacing_ + word_spacing_ : run_letter_spacing;
  }
}

}  // namespace lutin::detail
