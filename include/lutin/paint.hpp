// Fill and stroke styles, and compositing options, as the HTML canvas standard defines them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/image.hpp"

namespace lutin {

namespace detail {
struct GradientData;
struct PatternData;
}  // namespace detail

/// How a draw is combined with the destination pixels: the values of the standard's globalCompositeOperation.
enum class Composite : std::uint8_t {
  source_over,
  source_in,
  source_out,
  source_atop,
  destination_over,
  destination_in,
  destination_out,
  destination_atop,
  lighter,
  copy,
  exclusive_or,  ///< The standard's "xor", which is a keyword in C++.
  clear,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
};

/// The values of the standard's imageSmoothingQuality.
enum class SmoothingQuality : std::uint8_t { low, medium, high };

/// The axes along which a Pattern repeats.
enum class Repetition : std::uint8_t { repeat, repeat_x, repeat_y, no_repeat };

/// Created by a Canvas, and valid on any canvas. Copies share their stops, so a new stop affects later draws with every
/// copy.
class Gradient {
 public:
  /// Adds a stop of `color` at `offset`. Throws Error unless `offset` is in [0, 1].
  void add_color_stop(double offset, Color color);

  friend bool operator==(const Gradient&, const Gradient&) = default;

 private:
  friend class Canvas;
  explicit Gradient(std::shared_ptr<detail::GradientData> data) : data_(std::move(data)) {}

  std::shared_ptr<detail::GradientData> data_;
};

/// A repeating image. Created by a Canvas, and valid on any canvas. Copies share their transform.
class Pattern {
 public:
  /// Sets the `transform` from image pixels to user space.
  void set_transform(const Transform& transform = {});

  friend bool operator==(const Pattern&, const Pattern&) = default;

 private:
  friend class Canvas;
  explicit Pattern(std::shared_ptr<detail::PatternData> data) : data_(std::move(data)) {}

  std::shared_ptr<detail::PatternData> data_;
};

/// A fill or stroke style: a color, a gradient or a pattern. A string that is not a CSS color sets none of the members,
/// and a canvas ignores such a Paint, as the standard specifies.
struct Paint {
  std::optional<Color> color;
  std::optional<Gradient> gradient;
  std::optional<Pattern> pattern;

  Paint(Color value) : color(value) {}
  Paint(std::string_view css) : color(Color::parse(css)) {}
  Paint(const char* css) : color(Color::parse(css)) {}
  Paint(const std::string& css) : color(Color::parse(css)) {}
  /// Rejects `set_fill_style(0)`, which would be a null string.
  Paint(std::nullptr_t) = delete;
  Paint(Gradient value) : gradient(std::move(value)) {}
  Paint(Pattern value) : pattern(std::move(value)) {}
};

}  // namespace lutin
