#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/text/line.hpp"
#include "graphics/text/unicode.hpp"

namespace lutin::detail {

class TextShaper;

/// Word wrapping. An instance reuses its buffers between calls.
class LineBreaker {
 public:
  /// Breaks `text` at its newlines, and at the break opportunities of UAX #14 so that no line is wider than
  /// `max_width`. A wider word is broken between grapheme clusters. The lines are substrings of `text`, without
  /// trailing white space. The next call invalidates the result.
  [[nodiscard]] std::span<const std::string_view> break_lines(TextShaper& shaper, std::string_view text,
                                                              double max_width);

  /// Shapes a `line` of `break_lines`. A trailing soft hyphen becomes a hyphen.
  [[nodiscard]] Line shape_line(TextShaper& shaper, std::string_view line);

 private:
  // `start` and `end` delimit a half-open range of indices into `decoded_.characters`.

  void find_breaks(const char* language);
  [[nodiscard]] std::string_view get_substring(std::size_t start, std::size_t end) const;
  [[nodiscard]] std::string_view get_trimmed_substring(std::size_t start, std::size_t end) const;
  [[nodiscard]] bool fits_width(std::size_t start, std::size_t end);
  [[nodiscard]] std::size_t find_next_cluster(std::size_t start, std::size_t end) const;
  [[nodiscard]] std::size_t find_next_word(std::size_t start, std::size_t end) const;
  /// Returns the end of the last segment that fits, or `start` if none does. `find_segment_end(index)` delimits them.
  std::size_t fill_line(std::size_t start, std::size_t end, auto find_segment_end);
  void wrap_range(std::size_t start, std::size_t end);
  /// Adds the full lines of a word that is too wide, and returns the start of the remainder.
  std::size_t split_word(std::size_t start, std::size_t end);

  TextShaper* shaper_ = nullptr;
  std::string_view text_;
  double max_width_ = 0;
  DecodedText decoded_;
  std::vector<char> breaks_;  ///< The LINEBREAK_* value after each character.
  std::vector<std::size_t> segment_ends_;
  std::vector<std::string_view> lines_;
  std::string hyphenated_line_;
};

}  // namespace lutin::detail
