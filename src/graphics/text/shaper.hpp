#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/buffer.hpp"
#include "graphics/text/cache.hpp"
#include "graphics/text/font_stack.hpp"
#include "graphics/text/line.hpp"

namespace lutin::detail {

/// Heights above the alphabetic baseline, in pixels. The descents are depths below it.
struct FontMetrics {
  double ascent = 0;
  double descent = 0;
  double em_ascent = 0;
  double em_descent = 0;
  double hanging = 0;
  double ideographic = 0;
  double line_height = 0;

  [[nodiscard]] double get_baseline_height(TextBaseline baseline) const;
};

/// The characters in [`start`, `end`), which share a bidi level, a script and a face.
struct TextRun {
  std::size_t start;
  std::size_t end;
  int level;
  hb_script_t script;
  FontStack::Index sized_face;
};

/// The buffers that the shapers of one TextContext reuse, so that shaping allocates nothing in a steady frame.
struct ShapingScratch {
  Buffer<ShapedGlyph> glyphs;
  DecodedText text;
  BidiBuffers bidi;
  std::vector<TextRun> runs;
  ShaperBuffer run_buffer{hb_buffer_create()};
  ShaperBuffer pair_buffer{hb_buffer_create()};
};

/// Converts text to positioned glyphs, for one font and one set of options. It is not thread-safe.
class TextShaper {
 public:
  /// It does not keep `request` and `added` alive, and can shape only while they are. Either may be null.
  TextShaper(ShapingScratch& scratch, const std::shared_ptr<const FontRequest>& request,
             const std::shared_ptr<const FontSet>& added, const TextOptions& options);

  [[nodiscard]] bool matches_style(const TextStyle& style, const FontSet* added) const {
    return request_.refers_to(style.font.get()) && added_.refers_to(added) && style.options == options_;
  }
  [[nodiscard]] bool is_expired() const { return request_.is_expired() || added_.is_expired(); }
  /// Whether metrics are rounded to whole units, as in browsers.
  [[nodiscard]] bool rounds_metrics() const { return stack_[FontStack::primary].size >= min_rounded_font_size; }
  [[nodiscard]] const FontStack& font_stack() const { return stack_; }
  [[nodiscard]] const FontMetrics& metrics() const { return metrics_; }
  [[nodiscard]] bool right_to_left() const { return options_.direction == Direction::rtl; }
  [[nodiscard]] bool hinted() const { return options_.rendering != TextRendering::geometric_precision; }
  [[nodiscard]] const char* language() const { return options_.get_shaping_language(); }

  /// The result is valid until the next call on any shaper that shares the scratch buffers. Throws Error if `text`
  /// exceeds `max_text_bytes`.
  [[nodiscard]] Line shape(std::string_view text);

 private:
  /// A cache key that does not own its object, or null.
  class WeakKey {
   public:
    explicit WeakKey(const std::shared_ptr<const void>& object) : address_(object.get()), object_(object) {}

    [[nodiscard]] bool is_expired() const { return address_ != nullptr && object_.expired(); }
    [[nodiscard]] bool refers_to(const void* address) const { return address == address_ && !is_expired(); }

   private:
    const void* address_;
    std::weak_ptr<const void> object_;
  };

  struct ShapedText {
    std::vector<ShapedGlyph> glyphs;
    double width;
  };

  double shape_fully(std::string_view text, Buffer<ShapedGlyph>& glyphs);
  void split_into_runs();
  [[nodiscard]] bool synthesizes_caps(const Face& face) const;
  template <class Char>
  bool shape_with_pair_table(std::span<const Char> text, double& pen, Buffer<ShapedGlyph>& glyphs) const;
  void shape_with_harfbuzz(const TextRun& run, double& pen, Buffer<ShapedGlyph>& glyphs) const;

  ShapingScratch& scratch_;
  WeakKey request_;
  WeakKey added_;
  TextOptions options_;
  FontStack stack_;
  FontMetrics metrics_;
  double letter_spacing_ = 0;
  double word_spacing_ = 0;
  bool shapes_by_word_;  ///< Whether kerning and ligatures stop at spaces.
  std::vector<hb_feature_t> features_;
  const PairTable* pairs_ = nullptr;            ///< Null if the options need full shaping.
  TextCache<ShapedText> shape_cache_{1 << 20};  ///< Results that needed full shaping.
};

/// Returns `*font`, or the initial font if `font` is null.
[[nodiscard]] const FontRequest& get_font_request(const std::shared_ptr<const FontRequest>& font);

}  // namespace lutin::detail
