#include "lutin/emitter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/particles/particle_batches.hpp"

namespace lutin {
namespace {

/// Samples evenly spaced `keyframes` at the normalized time `t` in [0, 1].
template <class T>
T sample_keyframes(const std::vector<T>& keyframes, double t) {
  const double position = t * static_cast<double>(keyframes.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  if (index + 1 >= keyframes.size()) return keyframes.back();
  return lerp(keyframes[index], keyframes[index + 1], position - static_cast<double>(index));
}

}  // namespace

Emitter::Emitter(EmitterStyle initial_style, std::uint64_t seed) : style(std::move(initial_style)), random_(seed) {
  particles_.reserve(style.capacity);
  particles_.max_life_tolerance_ = 2.5e-4F;  // A long step must not end a particle before its last keyframe.
}

void Emitter::burst(Vec2 position, int count, Vec2 velocity) {
  particles_.reserve(style.capacity);
  const auto sample_range = [this](Between range) { return random_.uniform(range.low, range.high); };
  for (; count > 0 && size() < style.capacity; --count) {
    const double angle = sample_range(style.angle);
    Particle particle;
    particle.position = random_.point_in(Circle{position, style.spread});
    particle.velocity = velocity + Vec2::polar(angle, sample_range(style.speed));
    particle.life = std::min<double>(sample_range(style.life), std::numeric_limits<float>::max());
    particle.radius = sample_range(style.scale);
    if (detail::to_float(particle.life) > 0) particles_.emit(particle);
  }
}

void Emitter::stream(Vec2 position, double count, Vec2 velocity) {
  if (!(count > 0)) return;
  fractional_count_ += std::min(count, static_cast<double>(style.capacity));
  const double whole_count = std::floor(fractional_count_ + 1e-9);
  fractional_count_ -= whole_count;
  burst(position, static_cast<int>(whole_count), velocity);
}

void Emitter::step(double dt) {
  particles_.gravity = style.gravity;
  particles_.drag = style.drag;
  particles_.step(dt);
}

void Emitter::draw(Canvas& canvas, const Frame& frame) const {
  if (size() == 0 || style.colors.empty() || style.radii.empty()) return;
  const double time_to_tick_end = (1 - particles_.last_step_.blend(frame)) * particles_.last_dt_;
  const float* remaining_lives = detail::get_columns(particles_.columns_).life;
  const auto apply_keyframes = [&](Dot dot, std::size_t index) {
    const double t =
        std::clamp(1 - (remaining_lives[index] + time_to_tick_end) / particles_.lifetimes_[index], 0.0, 1.0);
    dot.radius = detail::to_float(sample_keyframes(style.radii, t) * dot.radius);
    dot.color = sample_keyframes(style.colors, t);
    return dot;
  };
  const Vec2 center = Vec2(style.image.size()) / 2;
  particles_.draw_batches<Dot>(canvas, frame, apply_keyframes, [&](std::span<const Dot> dots) {
    canvas.set_global_composite_operation(style.operation);
    if (style.image.empty()) return canvas.fill_circles(dots);
    for (const Dot& dot : dots) {
      canvas.draw_image(style.image, {dot.x, dot.y},
                        {.pivot = center, .scale = Vec2(dot.radius, dot.radius) / center.x, .tint = dot.color});
    }
  });
}

}  // namespace lutin
