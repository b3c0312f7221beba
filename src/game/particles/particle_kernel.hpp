#pragma once

#include <cstddef>
#include <cstdint>

namespace lutin::detail {

/// No vector has more floats than this. Each column is padded to a multiple of it, so the kernel has no tail to handle.
inline constexpr std::size_t particle_lanes = 16;

/// A particle is at (`origin_x` + `x`, `origin_y` + `y`). See local_origin.hpp.
template <class Float>
struct ParticleColumns {
  Float* x;
  Float* y;
  Float* vx;
  Float* vy;
  Float* radius;
  Float* life;
  Float* origin_x;
  Float* origin_y;
};

/// The coordinate `origin` + `offset`.
struct SplitCoordinate {
  float origin;
  float offset;
};

/// Along one axis: position += velocity * velocity_integral + displacement, and velocity = velocity * velocity_decay +
/// velocity_change.
struct AxisStep {
  float displacement;
  float velocity_change;
  // A particle that is wholly outside these ends.
  SplitCoordinate minimum;
  SplitCoordinate maximum;
};

enum class BoundsTest : std::uint8_t {
  none,
  without_origins,  ///< The origin columns are all 0, and are not read.
  with_origins,
};

struct ParticleStep {
  float dt;
  float life_tolerance;  ///< A particle with no more life than this has ended.
  float velocity_integral;
  float velocity_decay;
  AxisStep x;
  AxisStep y;
  BoundsTest bounds_test;
};

struct ParticleStepResult {
  std::size_t ended_count = 0;
  bool moved_origin = false;
};

/// Steps the particles from `first` up to `last`, and writes the indices of those that end to `ended`.
ParticleStepResult step_particles(const ParticleColumns<float>& columns, std::size_t first, std::size_t last,
                                  const ParticleStep& step, std::uint32_t* ended);

}  // namespace lutin::detail
