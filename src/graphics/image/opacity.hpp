#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/int_rect.hpp"

namespace lutin::detail {

class Bitmap;

/// Two bits for each pixel of a bitmap, with which a renderer skips transparent pixels and culls occluded ones. A word
/// holds 16 pixels of a row, with the leftmost in bit 0. The words of a column are contiguous, so one vector holds many
/// rows.
class Opacity {
 public:
  /// Reading this many rows above or below a column is safe. So is reading the column before the first, and two after
  /// the last.
  static constexpr int margin = 64;

  void read(const Bitmap& bitmap);

  /// The mask of pixels that are not fully transparent.
  [[nodiscard]] const std::uint16_t* visible(int column) const { return &words_[get_column_offset(column)]; }
  [[nodiscard]] const std::uint16_t* opaque(int column) const { return visible(column) + height_; }
  /// The distance from a word to the one on its right.
  [[nodiscard]] std::ptrdiff_t pitch() const { return 2 * height_; }

  /// Whether more than 1/8 of the pixels are opaque, which makes the bitmap a useful occluder.
  [[nodiscard]] bool is_occluder() const { return is_occluder_; }
  [[nodiscard]] bool all_opaque() const { return all_opaque_; }
  [[nodiscard]] bool all_opaque(const IntRect& box) const;
  /// Returns a large opaque rectangle at the center of `box`. It may be empty.
  [[nodiscard]] IntRect get_opaque_rect(const IntRect& box) const;

 private:
  [[nodiscard]] std::size_t get_column_offset(int column) const {
    return static_cast<std::size_t>(margin + (column + 1) * pitch());
  }

  [[nodiscard]] IntRect find_opaque_rect(const IntRect& box) const;

  std::ptrdiff_t height_ = 0;
  IntRect bounds_;
  IntRect opaque_rect_;
  std::vector<std::uint16_t> words_;
  bool is_occluder_ = false;
  bool all_opaque_ = false;
};

}  // namespace lutin::detail
