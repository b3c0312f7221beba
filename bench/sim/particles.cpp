// Steps a million particles, compared with a memcpy of the bytes that a step accesses.

#include "lutin/particles.hpp"

#include <cstring>

#include "harness.hpp"
#include "lutin/random.hpp"

namespace bench {
namespace {

using namespace lutin;

void run(const Options& options) {
  if (!options.selects_workload("sim/particles")) return;
  constexpr std::size_t count = 1'000'000;
  Random random(options.seed);
  const auto make_particle = [&] {
    return Particle{.position = {640, 700},
                    .velocity = {random.uniform(-200, 200), random.uniform(-700, -300)},
                    .life = random.uniform(1, 3)};
  };
  Particles particles(count);
  particles.gravity = {0, 300};
  particles.drag = 0.2;
  while (particles.emit(make_particle())) continue;
  const auto step = [&] { particles.step(1.0 / 60, make_particle); };
  for (int i = 0; i < 180; ++i) step();  // Warm-up, until the expiry rate is steady.

  // Position, velocity and life are read and written.
  std::vector<float> from(count * 5, 1);
  std::vector<float> to(from.size());
  const auto copy = [&] {
    std::memcpy(to.data(), from.data(), from.size() * sizeof(float));
    from.swap(to);
  };
  report_row(options,
             {"sim/particles", "memcpy", time_frames(options, [] {}, step), time_frames(options, [] {}, copy)});
}

const Suite suite(run);

}  // namespace
}  // namespace bench
