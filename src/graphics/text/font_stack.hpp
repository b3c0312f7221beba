#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graphics/text/face.hpp"
#include "graphics/text/font_set.hpp"
#include "graphics/text/style.hpp"
#include "graphics/text/unicode.hpp"

namespace lutin::detail {

/// A face at a size, with synthetic bold and italic for the styles that it lacks.
struct SizedFace {
  SharedFace face;
  double size = 0;
  double embolden = 0;  ///< The increase in stroke width, in ems.
  bool slant = false;

  friend bool operator==(const SizedFace&, const SizedFace&) = default;
};

/// Font fallback. It searches the requested families, then the default face, then the system fonts. A family is
/// resolved lazily, when a character first needs it.
class FontStack {
 public:
  using Index = std::uint16_t;
  /// The face that supplies the font's metrics and the missing glyph (.notdef).
  static constexpr Index primary = 0;

  FontStack(const FontRequest& request, const FontSet* added_fonts, const TextOptions& options);

  [[nodiscard]] const SizedFace& operator[](Index index) const { return sized_faces_[index]; }
  [[nodiscard]] Index select_face(Characters cluster);
  /// Returns the index of the same face at the size of synthetic small caps.
  [[nodiscard]] Index get_small_caps_index(Index index);

 private:
  bool add_next_family();
  void add_family(const Family& family);
  [[nodiscard]] std::optional<Index> find_face(Characters cluster, bool color_only);
  Index intern_face(const SharedFace& face);
  Index intern_face(const SizedFace& sized_face);

  const FontRequest& request_;
  const FontSet* added_fonts_;
  const char* language_;
  FaceStyle style_;
  std::vector<SizedFace> sized_faces_;
  std::vector<Index> family_faces_;  ///< The faces of the families resolved so far, in order.
  std::size_t next_family_ = 0;
};

}  // namespace lutin::detail
