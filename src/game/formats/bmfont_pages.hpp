#pragma once

#include <map>
#include <string>
#include <utility>

#include "game/formats/document.hpp"

namespace lutin::detail {

/// Converts the pages of a BMFont, whose channels may hold coverage, outlines or separate glyphs, to RGBA images.
class BmFontPages {
 public:
  explicit BmFontPages(const Node& root);

  /// `file` is the node with the path of page `id`.
  void add_page(int id, const Node& file);
  /// The image for the "page" and "chnl" attributes of `glyph`.
  [[nodiscard]] Image get_image(const Node& glyph);

 private:
  /// The values of "alphaChnl", "redChnl", "greenChnl" and "blueChnl".
  enum class Content : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

  [[nodiscard]] Content read_content(std::string_view attribute) const;
  [[nodiscard]] Color decode_level(std::uint8_t level, Content content) const;
  [[nodiscard]] Image convert_page(const std::string& path) const;
  [[nodiscard]] Image extract_channel(const std::string& path, std::uint8_t Color::* channel, Content content) const;
  [[nodiscard]] ImageData read_channels(const std::string& path) const;

  Node common_;
  bool has_outline_;
  std::map<int, std::string> paths_;
  std::map<std::pair<std::string, int>, Image> images_;  ///< By path and channel mask.
};

}  // namespace lutin::detail
