// Drawing tests create their canvases through this fixture, and so run once on each renderer.
#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "lutin/canvas.hpp"
#include "lutin/random.hpp"

namespace lutin {

struct Renderer {
  const char* name;
  Canvas (*make_canvas)(Size size);
  int tolerance;    ///< The allowed error, in 8-bit levels, for a color that the CPU renders exactly.
  void (*check)();  ///< Throws if its driver has reported an error.
};

class Drawing : public testing::TestWithParam<Renderer> {
 protected:
  void TearDown() override { GetParam().check(); }

  [[nodiscard]] static Canvas make_canvas(Size size = {100, 100}, Color background = {});
  /// Whether every pixel of `area` is within `tolerance` levels of `color`.
  [[nodiscard]] static testing::AssertionResult has_color(const Canvas& canvas, const Rect& area, Color color,
                                                          int tolerance = 0);
  [[nodiscard]] static testing::AssertionResult has_color(const Canvas& canvas, Vec2 pixel, Color color,
                                                          int tolerance = 0);
  /// Whether the premultiplied pixels are within `tolerance` levels of each other.
  [[nodiscard]] static testing::AssertionResult images_match(const ImageData& a, const ImageData& b, int tolerance = 0);
  [[nodiscard]] static testing::AssertionResult images_match(const Canvas& a, const Canvas& b, int tolerance = 0);
};

inline constexpr Color clear;
inline constexpr Color black = {0, 0, 0};
inline constexpr Color white = {255, 255, 255};
inline constexpr Color red = {255, 0, 0};
inline constexpr Color green = {0, 255, 0};
inline constexpr Color blue = {0, 0, 255};

void PrintTo(const Renderer& renderer, std::ostream* out);
void PrintTo(Color color, std::ostream* out);

[[nodiscard]] ImageData read_pixels(const Canvas& canvas);
/// Returns the sum of all alpha, in units of opaque pixels.
[[nodiscard]] double sum_alpha(const Canvas& canvas);
[[nodiscard]] Image make_image_from_pixels(Size size, std::initializer_list<Color> pixels);
void fill_rect(Canvas& canvas, const Rect& area, const Paint& paint);

/// Draws `shape_count` random shapes, with every type of paint and effect, roughly within (0, 0) to (100, 100).
void draw_random_shapes(Canvas& canvas, Random random, int shape_count);

}  // namespace lutin
