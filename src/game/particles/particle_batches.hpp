// The structure-of-arrays storage of Particles, and the interpolation that Particles and Emitter share when they draw.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <type_traits>

#include "core/decay.hpp"
#include "game/particles/local_origin.hpp"
#include "game/particles/particle_kernel.hpp"
#include "lutin/canvas.hpp"
#include "lutin/particles.hpp"
#include "lutin/scoped_canvas_state.hpp"

namespace lutin::detail {

inline constexpr std::size_t particle_column_count = 8;
/// Particles are stepped in batches, so that those to be replaced are still in the cache.
inline constexpr std::size_t particle_batch_size = 1024;

template <class Storage>
[[gnu::always_inline]] inline auto get_columns(Storage& storage) {
  const std::size_t length = storage.size() / particle_column_count;
  const auto column = [&](std::size_t index) { return storage.data() + index * length; };
  return ParticleColumns<std::remove_pointer_t<decltype(storage.data())>>{.x = column(0),
                                                                          .y = column(1),
                                                                          .vx = column(2),
                                                                          .vy = column(3),
                                                                          .radius = column(4),
                                                                          .life = column(5),
                                                                          .origin_x = column(6),
                                                                          .origin_y = column(7)};
}

constexpr float to_float(double value) { return static_cast<float>(value); }

/// The motion of `time` seconds, which may be negative, with no bounds.
inline ParticleStep make_step(Vec2 gravity, double drag, double time) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const Decay decay(drag, time);
  const auto axis = [&](double acceleration) {
    return AxisStep{.displacement = to_float(acceleration * decay.second_integral),
                    .velocity_change = to_float(acceleration * decay.integral),
                    .minimum = {0, -infinity},
                    .maximum = {0, infinity}};
  };
  return {.dt = to_float(time),
          .velocity_integral = to_float(decay.integral),
          .velocity_decay = to_float(decay.factor),
          .x = axis(gravity.x),
          .y = axis(gravity.y),
          .bounds_test = BoundsTest::none};
}

}  // namespace lutin::detail

namespace lutin {

template <class Item, class Make, class Draw>
void Particles::draw_batches(Canvas& canvas, const Frame& frame, Make make, Draw draw) const {
  // Running the motion backwards finds the position between the ticks, so no earlier position need be stored.
  const detail::ParticleStep reverse_step = detail::make_step(gravity, drag, (last_step_.blend(frame) - 1) * last_dt_);
  const auto columns = detail::get_columns(columns_);
  const detail::ScopedCanvasState state(canvas);
  const Vec2 view_origin = has_origins_ ? detail::translate_to_local_origin(canvas) : Vec2();
  std::array<Item, detail::particle_batch_size> items;
  for (std::size_t first = 0; first < size_; first += detail::particle_batch_size) {
    const std::size_t count = std::min(detail::particle_batch_size, size_ - first);
    for (std::size_t i = first; i < first + count; ++i) {
      const float moved = stepped_[i];
      items[i - first] = make(
          Dot{columns.x[i] + moved * (columns.vx[i] * reverse_step.velocity_integral + reverse_step.x.displacement),
              columns.y[i] + moved * (columns.vy[i] * reverse_step.velocity_integral + reverse_step.y.displacement),
              columns.radius[i], colors_[i]},
          i);
    }
    for (std::size_t i = first; has_origins_ && i < first + count; ++i) {
      items[i - first].x += columns.origin_x[i] - detail::to_float(view_origin.x);
      items[i - first].y += columns.origin_y[i] - detail::to_float(view_origin.y);
    }
    draw(std::span<const Item>(items.data(), count));
  }
}

}  // namespace lutin
