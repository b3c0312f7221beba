// Greedy line breaking. The sum of the word widths is an estimate, which is verified by shaping the whole line, since
// kerning and joining can cross a break.
#include "graphics/text/line_breaker.hpp"

#include <linebreak.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "graphics/text/shaper.hpp"

namespace lutin::detail {
namespace {

/// Absorbs rounding errors, so that text fits a `max_width` equal to its measured width.
constexpr double width_tolerance = 1e-6;

bool is_newline(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }

}  // namespace

std::span<const std::string_view> LineBreaker::break_lines(TextShaper& shaper, std::string_view text,
                                                           double max_width) {
  shaper_ = &shaper;
  text_ = text;
  max_width_ = max_width + width_tolerance * std::min(shaper.font_stack()[FontStack::primary].size, 1.0);
  lines_.clear();
  if (text.empty()) return lines_;
  decoded_.decode(text);
  find_breaks(shaper.language());
  const Characters characters = decoded_.characters;
  for (std::size_t start = 0; start < characters.size();) {
    std::size_t end = std::find_if(characters.begin() + start, characters.end(), is_newline) - characters.begin();
    wrap_range(start, end);
    if (end + 1 < characters.size() && characters[end] == '\r' && characters[end + 1] == '\n') ++end;
    start = end + 1;
  }
  return lines_;
}

void LineBreaker::find_breaks(const char* language) {
  static std::once_flag initialized;
  std::call_once(initialized, init_linebreak);
  const Characters characters = decoded_.characters;
  breaks_.resize(characters.size());
  set_linebreaks_utf32(characters.data(), characters.size(), language, breaks_.data());
}

std::string_view LineBreaker::get_substring(std::size_t start, std::size_t end) const {
  return text_.substr(decoded_.offsets[start], decoded_.offsets[end] - decoded_.offsets[start]);
}

std::string_view LineBreaker::get_trimmed_substring(std::size_t start, std::size_t end) const {
  const auto is_trailing_space = [](char32_t c) { return is_white_space(c) || c == 0x3000; };
  while (end > start && is_trailing_space(decoded_.characters[end - 1])) --end;
  return get_substring(start, end);
}

bool LineBreaker::fits_width(std::size_t start, std::size_t end) {
  return !(shape_line(*shaper_, get_trimmed_substring(start, end)).width > max_width_);
}

std::size_t LineBreaker::find_next_cluster(std::size_t start, std::size_t end) const {
  return find_cluster_end(Characters(decoded_.characters).first(end), start);
}

std::size_t LineBreaker::find_next_word(std::size_t start, std::size_t end) const {
  const Characters characters = decoded_.characters;
  // Older versions of UAX #14 have no emoji classes, and never break between emoji.
  const auto is_between_emoji = [&](std::size_t index) {
    return is_emoji(characters.subspan(index, 1)) && is_emoji(characters.subspan(start, 1));
  };
  std::size_t index = find_next_cluster(start, end);
  while (index < end && breaks_[index - 1] > LINEBREAK_ALLOWBREAK && !is_between_emoji(index)) {
    start = index;
    index = find_next_cluster(index, end);
  }
  return index;
}

std::size_t LineBreaker::fill_line(std::size_t start, std::size_t end, auto find_segment_end) {
  segment_ends_.assign(1, start);
  for (double total_width = 0; segment_ends_.back() < end && !(total_width > max_width_);) {
    const std::size_t segment_start = segment_ends_.back();
    segment_ends_.push_back(find_segment_end(segment_start));
    total_width += shaper_->shape(get_substring(segment_start, segment_ends_.back())).width;
  }
  while (segment_ends_.size() > 1 && !fits_width(start, segment_ends_.back())) segment_ends_.pop_back();
  return segment_ends_.back();
}

void LineBreaker::wrap_range(std::size_t start, std::size_t end) {
  if (!(max_width_ < HUGE_VAL) || start == end) return lines_.push_back(get_trimmed_substring(start, end));
  while (start < end) {
    const std::size_t line_end =
        fill_line(start, end, [&](std::size_t segment_start) { return find_next_word(segment_start, end); });
    if (line_end == start) {
      start = split_word(start, find_next_word(start, end));
    } else {
      lines_.push_back(get_trimmed_substring(start, line_end));
      start = line_end;
    }
  }
}

std::size_t LineBreaker::split_word(std::size_t start, std::size_t end) {
  while (!get_trimmed_substring(start, end).empty()) {
    std::size_t line_end =
        fill_line(start, end, [&](std::size_t segment_start) { return find_next_cluster(segment_start, end); });
    if (line_end == end) return start;
    line_end = std::max(line_end, find_next_cluster(start, end));
    lines_.push_back(get_trimmed_substring(start, line_end));
    start = line_end;
  }
  return end;
}

Line LineBreaker::shape_line(TextShaper& shaper, std::string_view line) {
  constexpr std::string_view utf8_soft_hyphen = "\xc2\xad";
  if (!line.ends_with(utf8_soft_hyphen)) return shaper.shape(line);
  line.remove_suffix(utf8_soft_hyphen.size());
  hyphenated_line_.assign(line).push_back('-');
  return shaper.shape(hyphenated_line_);
}

}  // namespace lutin::detail
