#include "lutin/particles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "game/particles/particle_batches.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using detail::get_columns;
using detail::to_float;

constexpr std::size_t max_particle_count = 100'000'000;

/// An odd number of cache lines, so that the columns do not compete for the same sets of the cache.
std::size_t get_column_length(std::size_t capacity) {
  if (capacity > max_particle_count) {
    throw Error(
        fmt::format("Particles: capacity must be at most the limit of {}, got {}", max_particle_count, capacity));
  }
  return (((capacity + detail::particle_lanes - 1) / detail::particle_lanes) | 1U) * detail::particle_lanes;
}

detail::SplitCoordinate split_coordinate(double coordinate) {
  const float origin = detail::choose_local_origin(coordinate);
  return {origin, to_float(coordinate - origin)};
}

/// `coordinate` relative to `origin`.
float to_local(detail::SplitCoordinate coordinate, float origin) {
  return (coordinate.origin - origin) + coordinate.offset;
}

}  // namespace

Particles::Particles(std::size_t capacity)
    : columns_(detail::particle_column_count * get_column_length(capacity)),
      colors_(capacity),
      stepped_(capacity),
      ended_(capacity) {}

void Particles::reserve(std::size_t capacity) {
  if (capacity <= this->capacity()) return;
  const std::size_t previous_length = columns_.size() / detail::particle_column_count;
  const std::size_t length = get_column_length(capacity);
  std::vector<float> storage(detail::particle_column_count * length);
  for (std::size_t column = 0; column < detail::particle_column_count; ++column)
    std::copy_n(columns_.data() + column * previous_length, size_, storage.data() + column * length);
  columns_ = std::move(storage);
  colors_.resize(capacity);
  stepped_.resize(capacity);
  ended_.resize(capacity);
  lifetimes_.resize(capacity);
}

bool Particles::emit(const Particle& particle) {
  if (full()) return false;
  step_remaining();
  set(size_++, particle);
  return true;
}

void Particles::clear() {
  size_ = 0;
  unstepped_count_ = 0;
  ended_begin_ = ended_end_;
}

void Particles::set(std::size_t index, const Particle& particle) {
  const auto columns = get_columns(columns_);
  const detail::SplitCoordinate x = split_coordinate(particle.position.x);
  const detail::SplitCoordinate y = split_coordinate(particle.position.y);
  has_origins_ |= x.origin != 0 || y.origin != 0;
  if (has_origins_) {
    columns.origin_x[index] = x.origin;
    columns.origin_y[index] = y.origin;
  }
  columns.x[index] = x.offset;
  columns.y[index] = y.offset;
  columns.vx[index] = to_float(particle.velocity.x);
  columns.vy[index] = to_float(particle.velocity.y);
  columns.radius[index] = to_float(particle.radius);
  columns.life[index] = to_float(particle.life);
  colors_[index] = particle.color;
  stepped_[index] = 0;
  if (!lifetimes_.empty()) lifetimes_[index] = to_float(particle.life);
}

Particle Particles::operator[](std::size_t index) const {
  if (index >= size_) throw Error(fmt::format("Particles::operator[]: index must be < {}, got {}", size_, index));
  const auto columns = get_columns(columns_);
  Vec2 position(columns.x[index], columns.y[index]);
  if (has_origins_) position += Vec2(columns.origin_x[index], columns.origin_y[index]);
  return {.position = position,
          .velocity = {columns.vx[index], columns.vy[index]},
          .radius = columns.radius[index],
          .color = colors_[index],
          .life = columns.life[index]};
}

void Particles::begin_step(double dt) {
  // If `launch` has called `step`, the outer step is completed first.
  step_remaining();
  remove_ended();
  last_dt_ = dt;
  last_step_ = detail::TickStamp::now();
  unstepped_count_ = size_;
}

void Particles::step_batch() {
  detail::ParticleStep step = detail::make_step(gravity, drag, last_dt_);
  // Rounding must not extend a life of a whole number of ticks by one more.
  step.life_tolerance = std::min(step.dt / 64, max_life_tolerance_);
  if (bounds && exits.left) step.x.minimum = split_coordinate(bounds->x);
  if (bounds && exits.right) step.x.maximum = split_coordinate(bounds->right());
  if (bounds && exits.top) step.y.minimum = split_coordinate(bounds->y);
  if (bounds && exits.bottom) step.y.maximum = split_coordinate(bounds->bottom());
  if (bounds) step.bounds_test = has_origins_ ? detail::BoundsTest::with_origins : detail::BoundsTest::without_origins;

  const std::size_t first = size_ - unstepped_count_;
  const std::size_t count = std::min(detail::particle_batch_size, unstepped_count_);
  if (ended_begin_ == ended_end_) ended_begin_ = ended_end_ = 0;
  const auto result =
      detail::step_particles(get_columns(columns_), first, first + count, step, ended_.data() + ended_end_);
  std::fill_n(stepped_.data() + first, count, 1);
  unstepped_count_ -= count;
  ended_end_ += result.ended_count;
  has_origins_ |= result.moved_origin;
}

/// Whatever adds or removes particles calls this first, since `launch` may do so in the middle of a step.
void Particles::step_remaining() {
  while (unstepped_count_ > 0) step_batch();
}

void Particles::replace_ended(const Particle& particle) {
  if (ended_begin_ < ended_end_) return set(ended_[ended_begin_++], particle);
  emit(particle);  // `launch` has removed the particle that this one replaces.
}

void Particles::shift_down(std::size_t first, std::size_t last, std::size_t shift_count) {
  if (shift_count == 0 || first == last) return;
  const auto move = [&](auto* column) { std::copy(column + first, column + last, column + first - shift_count); };
  const auto [x, y, vx, vy, radius, life, origin_x, origin_y] = get_columns(columns_);
  for (float* column : {x, y, vx, vy, radius, life}) move(column);
  if (has_origins_) {
    move(origin_x);
    move(origin_y);
  }
  move(colors_.data());
  move(stepped_.data());
  if (!lifetimes_.empty()) move(lifetimes_.data());
}

std::size_t Particles::remove_ended() {
  // Closing the gaps keeps the order, so that overlapping particles do not swap on screen. The batches that remain are
  // stepped on the way, so that each is compacted while it is in the cache.
  std::size_t removed_count = 0;
  std::size_t kept_from = 0;
  while (kept_from < size_) {
    if (ended_begin_ == ended_end_ && unstepped_count_ > 0) step_batch();
    for (; ended_begin_ < ended_end_; ++ended_begin_) {
      const std::size_t index = ended_[ended_begin_];
      shift_down(std::exchange(kept_from, index + 1), index, removed_count++);
    }
    const std::size_t stepped_end = size_ - unstepped_count_;
    shift_down(std::exchange(kept_from, stepped_end), stepped_end, removed_count);
  }
  size_ -= removed_count;
  return removed_count;
}

std::size_t Particles::step(double dt) {
  begin_step(dt);
  return remove_ended();
}

std::size_t Particles::remove_touching(const Circle& circle) {
  step_remaining();
  const auto columns = get_columns(columns_);
  const detail::SplitCoordinate x = split_coordinate(circle.center.x);
  const detail::SplitCoordinate y = split_coordinate(circle.center.y);
  std::size_t removed = 0;
  std::size_t kept_from = 0;
  for (std::size_t i = 0, queued = ended_begin_; i < size_; ++i) {
    if (queued < ended_end_ && ended_[queued] == i) {
      ended_[queued++] -= static_cast<std::uint32_t>(removed);  // It has ended already, and only shifts.
      continue;
    }
    const float dx = columns.x[i] - to_local(x, has_origins_ ? columns.origin_x[i] : 0);
    const float dy = columns.y[i] - to_local(y, has_origins_ ? columns.origin_y[i] : 0);
    const float radius_sum = to_float(circle.radius) + columns.radius[i];
    if (dx * dx + dy * dy < radius_sum * radius_sum) shift_down(std::exchange(kept_from, i + 1), i, removed++);
  }
  shift_down(kept_from, size_, removed);
  size_ -= removed;
  return removed;
}

void Particles::draw(Canvas& canvas, const Frame& frame) const {
  draw_batches<Dot>(
      canvas, frame, [](const Dot& dot, std::size_t /*index*/) { return dot; },
      [&](auto dots) { canvas.fill_circles(dots); });
}

void Particles::draw(Canvas& canvas, const Frame& frame, const Image& image) const {
  const auto stamp = [left = to_float(image.width() / 2.0), top = to_float(image.height() / 2.0)](
                         const Dot& dot, std::size_t /*index*/) { return Stamp{dot.x - left, dot.y - top, dot.color}; };
  draw_batches<Stamp>(canvas, frame, stamp, [&](auto stamps) { canvas.draw_images(image, stamps); });
}

}  // namespace lutin
