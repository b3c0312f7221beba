// A body obeys dv/dt = a - k v - f v / |v|, with |v| <= max_speed, where k = drag - log(growth). Without friction and
// the speed limit this is linear, and has a closed form. With them, a straight path is piecewise linear between the
// times at which the body stops or reaches the limit, which have closed forms too.

#include "lutin/body.hpp"

#include <algorithm>
#include <cmath>

#include "core/decay.hpp"
#include "lutin/math.hpp"

namespace lutin {
namespace {

using detail::Decay;

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Resistance {
  double friction;
  double decay_rate;
  double max_speed;
};

/// Signed motion along a line.
struct LinearMotion {
  double distance = 0;
  double velocity = 0;
};

/// The seconds in which a speed s with ds/dt = `net_acceleration` - `rate` s changes from `from` to `to`, or infinity.
double get_time_to_speed(double from, double to, double net_acceleration, double rate) {
  const double initial_slope = net_acceleration - rate * from;
  if (to == infinity || initial_slope == 0) return infinity;
  if (std::abs(rate * (to - from)) < 1e-8 * std::abs(initial_slope)) return (to - from) / initial_slope;
  const double ratio = (net_acceleration - rate * to) / initial_slope;
  return ratio > 0 ? -math::log(ratio) / rate : infinity;
}

LinearMotion integrate_linear(double speed, double acceleration, const Resistance& resistance, double dt) {
  double distance = 0;
  double heading = 1;
  // There are at most three phases: deceleration to rest, acceleration in reverse, and constant `max_speed`.
  for (int phase = 0; phase < 3 && dt > 0; ++phase) {
    if (speed == 0) {
      if (std::abs(acceleration) <= resistance.friction) break;
      heading = acceleration < 0 ? -1 : 1;
    }
    const double net_acceleration = acceleration * heading - resistance.friction;
    const bool is_accelerating = net_acceleration >= resistance.decay_rate * speed;
    if (is_accelerating && speed >= resistance.max_speed) return {distance + heading * speed * dt, heading * speed};

    const double limit = is_accelerating ? resistance.max_speed : 0;
    const double time_to_limit = get_time_to_speed(speed, limit, net_acceleration, resistance.decay_rate);
    const double time = std::min(time_to_limit, dt);
    const Decay decay(resistance.decay_rate, time);
    distance += heading * decay.distance(speed, net_acceleration);
    speed =
        time_to_limit <= dt ? limit : std::clamp(decay.velocity(speed, net_acceleration), 0.0, resistance.max_speed);
    dt -= time;
  }
  return {distance, heading * speed};
}

Vec2 clamp_speed(Vec2 velocity, double max_speed) {
  return dot(velocity, velocity) > max_speed * max_speed ? velocity.normalized() * max_speed : velocity;
}

/// Integrates exactly along the current heading, then adds the lateral acceleration. Returns the displacement.
Vec2 integrate_substep(Vec2& velocity, Vec2 acceleration, const Resistance& resistance, double dt) {
  const Vec2 heading = (velocity == Vec2{} ? acceleration : velocity).normalized();
  const double tangential = dot(acceleration, heading);
  const LinearMotion motion =
      integrate_linear(std::min(velocity.length(), resistance.max_speed), tangential, resistance, dt);
  const bool is_held_by_friction = motion.velocity == 0 && acceleration.length() <= resistance.friction;
  const Vec2 lateral = is_held_by_friction ? Vec2{} : acceleration - heading * tangential;
  velocity = clamp_speed(heading * motion.velocity + lateral * dt, resistance.max_speed);
  return heading * motion.distance + lateral * (dt * dt / 2);
}

/// Advances `velocity` by `dt` seconds, and returns the displacement.
Vec2 integrate_motion(Vec2& velocity, Vec2 acceleration, const Resistance& resistance, double dt) {
  velocity = clamp_speed(velocity, resistance.max_speed);
  if (resistance.friction == 0) {
    // The velocity traces a line segment, so if both ends are within `max_speed`, all of it is.
    const Decay decay(resistance.decay_rate, dt);
    const Vec2 unclamped = decay.velocity(velocity, acceleration);
    if (dot(unclamped, unclamped) <= resistance.max_speed * resistance.max_speed) {
      const Vec2 distance = decay.distance(velocity, acceleration);
      velocity = unclamped;
      return distance;
    }
  }
  const double cross_product = cross(velocity, acceleration);
  const bool is_straight =
      cross_product * cross_product <= 1e-24 * dot(velocity, velocity) * dot(acceleration, acceleration);
  const int substep_count = is_straight ? 1 : static_cast<int>(std::min(1e5, std::ceil(dt * 1000)));
  Vec2 distance;
  for (int substep = 0; substep < substep_count; ++substep)
    distance += integrate_substep(velocity, acceleration, resistance, dt / substep_count);
  return distance;
}

}  // namespace

void Body::step(double dt) {
  if (!(dt > 0)) return move({});
  const double growth_rate = growth == 1 ? 0 : math::log(std::max(growth, std::numeric_limits<double>::min()));
  const Resistance resistance{
      .friction = std::max(friction, 0.0), .decay_rate = drag - growth_rate, .max_speed = std::max(max_speed, 0.0)};
  move(integrate_motion(velocity, acceleration, resistance, dt));
  angle += spin * dt;
  internal_motion.angle.to = angle;
}

void Body::move(Vec2 displacement) {
  internal_motion.record_step(position, position + displacement, angle);
  position += displacement;
}

void Body::teleport(Vec2 destination) {
  position = destination;
  internal_motion.record_teleport(destination);
  move({});
  ++internal_teleport_count;
  internal_collision_box.reset();
}

}  // namespace lutin
