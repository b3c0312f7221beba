#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graphics/text/font_request.hpp"
#include "graphics/text/handles.hpp"

namespace lutin::detail {

class PairTable;
using SharedFace = std::shared_ptr<const Face>;

/// Heights above the alphabetic baseline, in ems. The two descents are depths below it.
struct FaceMetrics {
  double ascent = 0;
  double descent = 0;
  double line_gap = 0;
  double em_ascent = 0;
  std::optional<double> hanging;
  std::optional<double> ideographic;
};

/// One face of a font file, opened in both HarfBuzz and FreeType. It is thread-safe.
class Face : public std::enable_shared_from_this<Face> {
 public:
  /// Opens face `index` of `file`. Throws Error, prefixed with `name`, if `file` is not a valid font. The axes of a
  /// variable font are set to `variation`.
  Face(Blob file, unsigned index, std::string_view name, const std::optional<FaceStyle>& variation = {});
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face();

  /// A unique ID that is never reused, so a cache can use it as a key without keeping the face alive.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  /// The number of faces in the file.
  [[nodiscard]] std::size_t face_count() const { return scaler_->num_faces; }
  [[nodiscard]] const std::string& family() const { return family_; }
  [[nodiscard]] const FaceStyle& style() const { return style_; }
  [[nodiscard]] const FaceMetrics& metrics() const { return metrics_; }
  [[nodiscard]] bool has_color() const { return has_color_; }
  /// Whether any glyph is not a plain outline.
  [[nodiscard]] bool has_pictures() const { return has_color_ || !FT_IS_SCALABLE(scaler_); }
  /// Whether its glyphs are made of square pixels: monochrome bitmaps, or outlines with only axis-aligned edges.
  [[nodiscard]] bool is_pixel_font() const;
  /// Whether font matching never selects `older` in a family that also has this face.
  [[nodiscard]] bool hides_face(const Face& older) const;
  [[nodiscard]] bool has_character(char32_t character) const;
  [[nodiscard]] bool has_feature(hb_tag_t feature) const;
  [[nodiscard]] double units_per_em() const { return units_per_em_; }
  /// The HarfBuzz font. Its scale is in font units.
  [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
  [[nodiscard]] const PairTable& pairs() const;

  /// Returns the instance of a variable font for `requested`, clamped to its axis ranges. A static font returns itself.
  [[nodiscard]] SharedFace get_variation(const FaceStyle& requested) const;

  /// Locked access to the FT_Face, which is not thread-safe.
  struct Scaler {
    std::unique_lock<std::mutex> lock;
    FT_Face face;
  };
  [[nodiscard]] Scaler scaler() const { return {std::unique_lock(mutex_), scaler_.get()}; }

 private:
  void open_scaler(std::string_view name);
  void apply_variation(const FaceStyle& variation);

  std::uint64_t serial_;
  Blob file_;
  unsigned index_;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec, FT_Done_Face> scaler_;
  Owned<hb_font_t, hb_font_destroy> shaper_;
  std::string family_;
  FaceStyle style_;
  FaceMetrics metrics_;
  double units_per_em_ = 0;
  bool has_color_ = false;

  mutable std::mutex mutex_;
  mutable std::vector<std::pair<FaceStyle, SharedFace>> variations_;
  mutable std::once_flag pairs_initialized_;
  mutable std::unique_ptr<const PairTable> pairs_;
  mutable std::once_flag pixel_font_detected_;
  mutable bool is_pixel_font_ = false;
};

/// Returns the default font file for `style`: 0 is regular, 1 bold, 2 italic and 3 bold italic.
[[nodiscard]] Blob default_face_file(int style);
/// Returns the default face that best matches `style`.
[[nodiscard]] const SharedFace& default_face(const FaceStyle& style = {});

}  // namespace lutin::detail
