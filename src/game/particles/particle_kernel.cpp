#include "game/particles/particle_kernel.hpp"

#include <bit>

#include "game/particles/local_origin.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "game/particles/particle_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, particle_lanes>;

/// Returns the new positions.
HWY_INLINE hn::Vec<Floats> step_axis(float* position, float* velocity, const ParticleStep& step, AxisStep axis) {
  const Floats d;
  const auto before = hn::LoadU(d, velocity);
  const auto moved = hn::Add(hn::Mul(before, hn::Set(d, step.velocity_integral)), hn::Set(d, axis.displacement));
  const auto new_position = hn::Add(hn::LoadU(d, position), moved);
  const auto after = hn::Add(hn::Mul(before, hn::Set(d, step.velocity_decay)), hn::Set(d, axis.velocity_change));
  hn::StoreU(new_position, d, position);
  // Drag would otherwise lead to denormal numbers, which some processors handle a hundred times more slowly.
  hn::StoreU(hn::IfThenZeroElse(hn::Lt(hn::Abs(after), hn::Set(d, 1e-12F)), after), d, velocity);
  return new_position;
}

/// Which of the discs are wholly outside the bounds of `axis`.
template <BoundsTest Test>
HWY_INLINE auto test_outside(hn::Vec<Floats> position, hn::Vec<Floats> radius, const float* origins, AxisStep axis) {
  const Floats d;
  const auto origin = Test == BoundsTest::with_origins ? hn::LoadU(d, origins) : hn::Zero(d);
  const auto minimum = hn::Add(hn::Sub(hn::Set(d, axis.minimum.origin), origin), hn::Set(d, axis.minimum.offset));
  const auto maximum = hn::Add(hn::Sub(hn::Set(d, axis.maximum.origin), origin), hn::Set(d, axis.maximum.offset));
  return hn::Or(hn::Lt(hn::Add(position, radius), minimum), hn::Gt(hn::Sub(position, radius), maximum));
}

/// Moves the origin of each of the first `count` lanes whose position is too far from it. Returns whether any was.
HWY_INLINE bool rebase_axis(float* positions, float* origins, std::size_t count) {
  const Floats d;
  const auto position = hn::LoadU(d, positions);
  const auto is_far = hn::And(hn::Gt(hn::Abs(position), hn::Set(d, max_local_coordinate)),
                              hn::Lt(hn::Abs(position), hn::Set(d, max_world_coordinate)));
  const auto is_rebased = hn::And(is_far, hn::FirstN(d, count));
  if (hn::AllFalse(d, is_rebased)) return false;
  const auto spacing = hn::Set(d, local_origin_spacing);
  const auto shift = hn::IfThenElseZero(is_rebased, hn::Mul(hn::Round(hn::Div(position, spacing)), spacing));
  const auto old_origin = hn::LoadU(d, origins);
  const auto new_origin = hn::Add(old_origin, shift);
  hn::StoreU(new_origin, d, origins);
  hn::StoreU(hn::Sub(position, hn::Sub(new_origin, old_origin)), d, positions);
  return true;
}

template <BoundsTest Test>
ParticleStepResult step_range(const ParticleColumns<float> columns, std::size_t first, std::size_t last,
                              const ParticleStep step, std::uint32_t* ended) {
  const Floats d;
  ParticleStepResult result;
  for (std::size_t i = first; i < last; i += hn::Lanes(d)) {
    const auto x = step_axis(columns.x + i, columns.vx + i, step, step.x);
    const auto y = step_axis(columns.y + i, columns.vy + i, step, step.y);
    const auto life = hn::Sub(hn::LoadU(d, columns.life + i), hn::Set(d, step.dt));
    hn::StoreU(life, d, columns.life + i);

    auto has_ended = hn::Le(life, hn::Set(d, step.life_tolerance));
    if constexpr (Test != BoundsTest::none) {
      const auto radius = hn::LoadU(d, columns.radius + i);
      has_ended = hn::Or(has_ended, test_outside<Test>(x, radius, columns.origin_x + i, step.x));
      has_ended = hn::Or(has_ended, test_outside<Test>(y, radius, columns.origin_y + i, step.y));
    }
    const auto limit = hn::Set(d, max_local_coordinate);
    const auto is_far = hn::Or(hn::Gt(hn::Abs(x), limit), hn::Gt(hn::Abs(y), limit));
    if (hn::AllFalse(d, hn::Or(has_ended, is_far))) continue;

    if (!hn::AllFalse(d, is_far)) [[unlikely]] {
      const std::size_t count = HWY_MIN(last - i, hn::Lanes(d));
      result.moved_origin |= rebase_axis(columns.x + i, columns.origin_x + i, count);
      result.moved_origin |= rebase_axis(columns.y + i, columns.origin_y + i, count);
    }
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(d, has_ended, bytes);
    for (unsigned bits = bytes[0] | (unsigned{bytes[1]} << 8U); bits != 0; bits &= bits - 1) {
      const std::size_t index = i + static_cast<std::size_t>(std::countr_zero(bits));
      if (index < last) ended[result.ended_count++] = static_cast<std::uint32_t>(index);
    }
  }
  return result;
}

ParticleStepResult step_all(const ParticleColumns<float>& columns, std::size_t first, std::size_t last,
                            const ParticleStep& step, std::uint32_t* ended) {
  using enum BoundsTest;
  if (step.bounds_test == none) return step_range<none>(columns, first, last, step, ended);
  if (step.bounds_test == with_origins) return step_range<with_origins>(columns, first, last, step, ended);
  return step_range<without_origins>(columns, first, last, step, ended);
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(step_all);

ParticleStepResult step_particles(const ParticleColumns<float>& columns, std::size_t first, std::size_t last,
                                  const ParticleStep& step, std::uint32_t* ended) {
  return HWY_DYNAMIC_DISPATCH(step_all)(columns, first, last, step, ended);
}

}  // namespace lutin::detail
#endif
