// Small images as ASCII art, with one character for each pixel and a space between rows, so that a test shows its
// expected pixels.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "lutin/canvas.hpp"
#include "lutin/error.hpp"

namespace lutin::test {

inline constexpr std::array<std::pair<char, Color>, 9> ascii_palette = {{{'.', {}},
                                                                         {'r', {255, 0, 0}},
                                                                         {'g', {0, 255, 0}},
                                                                         {'b', {0, 0, 255}},
                                                                         {'w', {255, 255, 255}},
                                                                         {'k', {0, 0, 0}},
                                                                         {'y', {255, 255, 0}},
                                                                         {'c', {0, 255, 255}},
                                                                         {'m', {255, 0, 255}}}};

inline Image make_image_from_ascii(std::string_view rows) {
  const int width = static_cast<int>(std::min(rows.find(' '), rows.size()));
  ImageData data({width, static_cast<int>(rows.size() + 1) / (width + 1)});
  for (std::size_t i = 0; const char symbol : rows) {
    if (symbol != ' ')
      data.pixels()[i++] = std::ranges::find(ascii_palette, symbol, &std::pair<char, Color>::first)->second;
  }
  return Image(data);
}

/// A color that is not in the palette becomes "?".
inline std::string image_to_ascii(const Image& image) {
  const ImageData data = image.data();
  std::string rows;
  for (int y = 0; y < data.height(); ++y) {
    if (y > 0) rows += ' ';
    for (int x = 0; x < data.width(); ++x) {
      const auto* entry = std::ranges::find(ascii_palette, data.at(x, y), &std::pair<char, Color>::second);
      rows += entry == ascii_palette.end() ? '?' : entry->first;
    }
  }
  return rows;
}

/// Calls `draw` on a transparent canvas of `size`, and returns the result as ASCII art.
template <class Draw>
std::string render_to_ascii(Vec2 size, Draw draw) {
  Canvas canvas(static_cast<int>(size.x), static_cast<int>(size.y));
  canvas.set_image_smoothing_enabled(false);
  draw(canvas);
  return image_to_ascii(canvas);
}

/// Returns the message of the Error that `action` throws.
template <class Action>
std::string get_error_message(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace lutin::test
