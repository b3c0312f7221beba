// A workload as plain data, which each backend draws with its most efficient API.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "lutin/image.hpp"
#include "lutin/random.hpp"

namespace bench {

enum class Kind : std::uint8_t {
  sprites,
  rotated_sprites,
  layers,
  tiles,
  dots,
  discs,
  rects,
  fills,
  strokes,
  lines,
  gradients,
  patterns,
  text
};

/// The draw state that applies to every item of a workload.
enum class State : std::uint8_t { plain, half_alpha, lighter, multiply, clip, shadow, blur };

struct Workload {
  const char* name;
  Kind kind;
  int count;
  int size;  ///< Of one item, in pixels.
  State state = State::plain;
  bool subpixel = false;
  int images = 1;
  lutin::Size canvas = {1280, 720};
  double zoom = 1;
  double angle = 0;  ///< The text rotation, in radians.
};

struct Item {
  float x;
  float y;
  float a;  ///< A rotated sprite's angle, a tile's atlas x, a width, or a line's end x.
  float b;  ///< A rotated sprite's scale, a tile's atlas y, a height, or a line's end y.
  lutin::Color color;
  std::uint32_t image;
};

/// A start point, followed by three points for each of six cubic Bezier segments.
using Curve = std::array<std::array<float, 2>, 19>;

inline constexpr lutin::Color background_color = {24, 28, 40};
inline constexpr double stroke_width = 3;
inline constexpr double corner_radius = 16;
inline constexpr double shadow_blur = 8;
inline constexpr double shadow_offset = 4;

/// Returns the colors of the gradient stops at offsets 0, 0.5 and 1.
inline std::array<lutin::Color, 3> get_gradient_colors(lutin::Color c) {
  return {{{c.r, c.g, c.b}, {c.g, c.b, c.r}, {c.b, c.r, c.g}}};
}

class Scene {
 public:
  Scene(const Workload& scene_workload, std::uint64_t seed);

  /// Generates the items of the next frame.
  void advance();

  Workload workload;
  std::vector<lutin::ImageData> images;
  std::vector<Item> items;
  std::vector<Curve> curves;
  std::vector<std::string> lines;

 private:
  void scatter_items();
  void scroll_layers();
  void scroll_tiles();
  void generate_text_lines();

  lutin::Random random_;
  int frame_ = 0;
};

}  // namespace bench
