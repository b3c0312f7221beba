#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lutin/image.hpp"
#include "lutin/math.hpp"
#include "lutin/paint.hpp"
#include "lutin/particles.hpp"
#include "lutin/random.hpp"
#include "lutin/tick.hpp"

namespace lutin {

class Canvas;

/// A uniformly distributed number from `low` to `high`, or a constant if only `low` is given.
struct Between {
  double low = 0;
  double high = low;
};

/// The configuration of an Emitter. Each particle draws its own value from each range.
struct EmitterStyle {
  Between life = {0.5, 1};    ///< In seconds.
  Between speed = {50, 100};  ///< In pixels per second.
  Between angle = {0, tau};   ///< The direction of the velocity, in radians.
  Between scale = {1};        ///< Multiplies `radii`.
  double spread = 0;          ///< The radius, in pixels, of the disc in which particles start.
  Vec2 gravity;               ///< In pixels per second squared.
  double drag = 0;            ///< As `Body::drag`.
  // The keyframes of a particle's color and radius, spaced evenly over its life.
  std::vector<Color> colors = {{255, 255, 255}, {255, 255, 255, 0}};
  std::vector<double> radii = {2};
  Image image;  ///< It is tinted by the color. If it is empty, particles are discs.
  Composite operation = Composite::source_over;
  std::size_t capacity = 1000;  ///< At this number of particles, new ones are dropped.
};

/// A particle effect, such as sparks or smoke, on the simulation of Particles. It has a random stream of its own, so
/// changing an effect never changes the game.
///
///     Emitter sparks{{.speed = {80, 300}, .colors = {"white", "gold", "#ff000000"}, .radii = {3, 0}}};
class Emitter {
 public:
  /// Only this, and raising `style.capacity`, allocates. Throws Error if the capacity is over 100 million.
  explicit Emitter(EmitterStyle initial_style = {}, std::uint64_t seed = 0);

  /// Emits `count` particles at `position`. `velocity` is added to each particle's own.
  void burst(Vec2 position, int count, Vec2 velocity = {});
  /// Call it in each tick, with a rate times `dt` as `count`. Fractions of a particle accumulate.
  void stream(Vec2 position, double count, Vec2 velocity = {});
  /// Advances the particles by `dt` seconds.
  void step(double dt);
  /// Draws the particles, interpolated between the last two ticks.
  void draw(Canvas& canvas, const Frame& frame) const;
  void clear() { particles_.clear(); }

  [[nodiscard]] std::size_t size() const { return particles_.size(); }

  EmitterStyle style;

 private:
  Particles particles_{0};  ///< The radius of each is its scale.
  Random random_;
  double fractional_count_ = 0;
};

}  // namespace lutin
