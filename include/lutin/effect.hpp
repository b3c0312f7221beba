#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/image.hpp"

namespace lutin {

class Assets;

namespace detail {
struct EffectData;
}

/// A shader that runs on either renderer: GLSL ES 3.00 that defines `vec4 effect(vec4 color, vec2 uv)`. Copies are the
/// same effect, and a draw takes the values that its uniforms have at that moment. Threads can draw and set copies
/// concurrently.
class Effect {
 public:
  /// No effect.
  Effect() = default;
  /// Throws Error, as "name:line: cause", if the shader is wrong or uses what the CPU cannot run.
  explicit Effect(std::string_view glsl, std::string_view name = "effect");
  [[nodiscard]] static Effect load(std::string_view path);

  [[nodiscard]] bool empty() const { return !data_; }

  // Each sets a uniform, and throws Error unless the shader declares one that takes such a value.

  void set(std::string_view name, double number) const { set(name, {number}); }
  void set(std::string_view name, Vec2 point) const { set(name, {point.x, point.y}); }
  /// A `vec3` or a `vec4`, from 0 to 1.
  void set(std::string_view name, Color color) const;
  /// A vector, a matrix column by column, or the first elements of an array.
  void set(std::string_view name, std::span<const double> numbers) const;
  void set(std::string_view name, std::initializer_list<double> numbers) const {
    set(name, std::span(numbers.begin(), numbers.size()));
  }
  /// A `sampler2D`.
  void set(std::string_view name, const Image& image) const;

  [[nodiscard]] const std::shared_ptr<detail::EffectData>& data() const { return data_; }

 private:
  std::shared_ptr<detail::EffectData> data_;
};

template <>
struct AssetLoader<Effect> {
  static Effect load(Assets& assets, std::string_view name);
  static void refresh(const Effect& held, Effect& fresh);
};

}  // namespace lutin
