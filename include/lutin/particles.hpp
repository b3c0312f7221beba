#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "lutin/bounds.hpp"
#include "lutin/color.hpp"
#include "lutin/geometry.hpp"
#include "lutin/lifetime.hpp"
#include "lutin/tick.hpp"

namespace lutin {

class Canvas;
class Image;

/// A disc. `position` is its center, in pixels, and `velocity` is in pixels per second.
struct Particle {
  Vec2 position;
  Vec2 velocity;
  double radius = 2;
  Color color = {255, 255, 255};
  double life = std::numeric_limits<double>::infinity();  ///< Remaining, in seconds.
};

/// A particle system: a pool of discs that share their gravity and drag, simulated with SIMD. A particle ends when its
/// life is over, or it has left `bounds`.
class Particles {
 public:
  /// Only this and copying allocate. Throws Error if `capacity` is over 100 million.
  explicit Particles(std::size_t capacity);

  /// Returns false if the pool is full.
  bool emit(const Particle& particle);
  /// Integrates the motion over `dt` seconds exactly, and removes the particles that end. Returns their number.
  std::size_t step(double dt);
  /// The same, but replaces each that ends with the Particle that `launch()` returns. `launch` may use or change the
  /// pool. If it throws, the step is completed, and the ended particles that remain are removed.
  template <class Launch>
  std::size_t step(double dt, Launch&& launch) {
    const auto observer = lifetime_.observe();
    begin_step(dt);
    std::size_t replaced_count = 0;
    try {
      while (!observer.expired() && step_until_ended()) {
        const Particle particle = launch();
        ++replaced_count;
        if (!observer.expired()) replace_ended(particle);
      }
    } catch (...) {
      if (!observer.expired()) remove_ended();
      throw;
    }
    return replaced_count;
  }
  /// Draws the particles, interpolated between the last two ticks, the oldest first.
  void draw(Canvas& canvas, const Frame& frame) const;
  /// The same, but each as `image`, centered on it and tinted by its color.
  void draw(Canvas& canvas, const Frame& frame, const Image& image) const;
  /// Removes the particles that overlap `circle`, and returns their number.
  std::size_t remove_touching(const Circle& circle);
  void clear();

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return colors_.size(); }
  [[nodiscard]] bool full() const { return size_ == capacity(); }
  /// Throws Error unless `index` is less than `size()`.
  [[nodiscard]] Particle operator[](std::size_t index) const;

  Vec2 gravity;     ///< In pixels per second squared.
  double drag = 0;  ///< As `Body::drag`.
  std::optional<Rect> bounds;
  Sides exits = all_sides;  ///< The sides of `bounds` past which a particle ends.

 private:
  friend class Emitter;

  /// Raises the capacity, and adds the `lifetimes_` column.
  void reserve(std::size_t capacity);
  void begin_step(double dt);
  void step_batch();
  void step_remaining();
  /// Steps batches until a particle has ended. Returns false if the step is complete and none has.
  bool step_until_ended() {
    while (ended_begin_ == ended_end_ && unstepped_count_ > 0) step_batch();
    return ended_begin_ < ended_end_;
  }
  void replace_ended(const Particle& particle);
  std::size_t remove_ended();
  void set(std::size_t index, const Particle& particle);
  template <class Item, class Make, class Draw>
  void draw_batches(Canvas& canvas, const Frame& frame, Make make, Draw draw) const;
  void shift_down(std::size_t first, std::size_t last, std::size_t shift_count);

  std::vector<float> columns_;  ///< A structure of arrays, for SIMD.
  std::vector<Color> colors_;
  std::vector<std::uint8_t> stepped_;  ///< A particle that has not moved yet is not interpolated.
  std::vector<float> lifetimes_;       ///< The initial life of each particle. It is empty unless an Emitter needs it.
  float max_life_tolerance_ = std::numeric_limits<float>::infinity();
  std::size_t size_ = 0;
  bool has_origins_ = false;  ///< Until it is set, the origin columns are all 0, and are not accessed.

  // The step in progress.
  std::size_t unstepped_count_ = 0;   ///< How many particles, at the end, it has yet to move.
  std::vector<std::uint32_t> ended_;  ///< A queue of the ascending indices that await replacement or removal.
  std::size_t ended_begin_ = 0;
  std::size_t ended_end_ = 0;

  detail::Lifetime lifetime_;
  double last_dt_ = 0;
  detail::TickStamp last_step_;
};

}  // namespace lutin
