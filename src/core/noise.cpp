// Gradient (Perlin) noise: each lattice point has a hashed gradient, and the gradients around a sample are
// interpolated.
#include "lutin/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lutin {
namespace {

std::uint64_t mix_hash(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  return bits ^ bits >> 32;
}

struct LatticeCoordinate {
  std::uint64_t cell;
  double offset;
  double fade;  ///< The weight of the upper lattice point. Its first and second derivatives are 0 at both ends.

  explicit LatticeCoordinate(double position) {
    const double start = std::floor(position);
    cell = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(start, -0x1p62, 0x1p62)));
    offset = position - start;
    fade = offset * offset * offset * (offset * (offset * 6 - 15) + 10);
  }
};

double sample_octave(std::uint64_t seed, const std::array<LatticeCoordinate, 3>& axes) {
  constexpr std::array<std::uint64_t, 3> axis_multipliers = {0xd1b54a32d192ed03, 0xabc98388fb8fac03,
                                                             0x8cb92ba72f3d8dd7};
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::uint64_t bits = seed;
    double weight = 1;
    for (unsigned i = 0; i < 3; ++i) {
      bits += (axes[i].cell + (corner >> i & 1)) * axis_multipliers[i];
      weight *= (corner >> i & 1) != 0 ? axes[i].fade : 1 - axes[i].fade;
    }
    if (weight == 0) continue;
    bits = mix_hash(bits);
    for (unsigned i = 0; i < 3; ++i) {
      sum += weight * (static_cast<int>(bits & 0xffff) / 32767.5 - 1) * (axes[i].offset - (corner >> i & 1));
      bits >>= 16;
    }
  }
  return sum;
}

}  // namespace

double Noise::at(double x, double y, double z) const {
  if (!std::isfinite((std::abs(x) + std::abs(y) + std::abs(z)) * 0x1p24)) return 0;
  double sum = 0;
  double amplitude_sum = 0;
  for (int i = 0; i < std::clamp(octaves, 1, 24); ++i) {
    const double frequency = 1 << i;
    // An octave is zero at its lattice points, so each lattice is shifted off the integers.
    const double shift = 0.37 + 0.618 * i;
    sum += sample_octave(mix_hash(mix_hash(seed) + i),
                         {LatticeCoordinate(x * frequency + shift), LatticeCoordinate(y * frequency + shift),
                          LatticeCoordinate(z * frequency + shift)}) /
           frequency;
    amplitude_sum += 1 / frequency;
  }
  // The gain gives a useful variance, and the soft clip keeps rare peaks in range without flattening them.
  const double value = 2.2 * sum / amplitude_sum;
  return value / std::sqrt(std::sqrt(1 + value * value * value * value));
}

}  // namespace lutin
