#include "graphics/path/dasher.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/path/curve.hpp"

namespace lutin::detail {
namespace {

StrokeSample interpolate_samples(const StrokeSample& from, const StrokeSample& to, double t) {
  if (t >= 1) return {to.position, to.tangent};
  if (t <= 0 || from.tangent == to.tangent) return {lerp(from.position, to.position, t), from.tangent};
  return {lerp(from.position, to.position, t), lerp(from.tangent, to.tangent, t).normalized()};
}

}  // namespace

Dasher::Dasher(const Pen& pen, const StrokeGeometry& geometry, const BoundingBox& cull_bounds, Runs& runs,
               Contour& contour)
    : pen_(pen),
      geometry_(geometry),
      cull_bounds_(cull_bounds),
      dash_(runs.current),
      first_dash_(runs.first),
      contour_(contour),
      scale_(geometry.max_scale) {
  for (const double entry : pen.dashes) period_ += clamp_finite(entry * scale_);
  if (period_ == 0) return;

  // A subpixel pattern shows only its duty cycle, which scaling it up preserves. Caps close its gaps.
  constexpr double min_period = 0.25;
  if (period_ < min_period) {
    const bool caps_close_gaps = pen.cap != LineCap::butt && geometry.radius > period_;
    scale_ *= min_period / period_;
    period_ = caps_close_gaps || !std::isfinite(scale_) ? 0 : min_period;
  }
  // Once `budget`, in points and pixels of edge, is spent, the rest of the stroke is solid.
  constexpr double budget = 4e6;
  const double cap_point_count = pen.cap == LineCap::round ? tau / geometry.max_angle : 0;
  dash_budget_ = budget / (8 + cap_point_count + std::min(geometry.radius, 1024.0));
}

void Dasher::trace(std::span<const StrokeSample> samples, bool is_closed) {
  index_ = pen_.dashes.size() - 1;
  advance_entry();
  const double offset = std::fmod(clamp_finite(pen_.dash_offset * scale_), period_);
  skip_distance(offset < 0 ? offset + period_ : offset);

  dash_.clear();
  first_dash_.clear();
  is_first_dash_ = is_closed && is_in_dash() && cull_bounds_.contains(samples[0].position);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (!samples[i].is_corner) {
      add_segment(samples[i - 1], samples[i]);
    } else if (!dash_.empty() && (i + 1 < samples.size() || is_first_dash_ || !first_dash_.empty())) {
      dash_.push_back(samples[i]);
    }
  }

  if (is_first_dash_ && !dash_.empty()) {
    contour_.trace(dash_, true);
    return;
  }
  for (std::size_t i = dash_.empty() ? 0 : 1; i < first_dash_.size(); ++i) dash_.push_back(first_dash_[i]);
  end_dash();
}

void Dasher::advance_entry() {
  index_ = index_ + 1 < pen_.dashes.size() ? index_ + 1 : 0;
  remaining_ = clamp_finite(pen_.dashes[index_] * scale_);
}

void Dasher::skip_distance(double distance) {
  if (distance > remaining_ + period_) distance = remaining_ + std::fmod(distance - remaining_, period_);
  while (distance > 0 && distance >= remaining_) {
    distance -= remaining_;
    advance_entry();
  }
  remaining_ -= distance;
}

void Dasher::add_segment(const StrokeSample& from, const StrokeSample& to) {
  const double length = to.skipped_length > 0 ? to.skipped_length : geometry_.get_length(to.position - from.position);
  const auto [t_enter, t_exit] = cull_bounds_.clip_segment(from.position, to.position);
  if (t_enter > t_exit) {
    end_dash();
    skip_distance(length);
    return;
  }
  skip_distance(length * t_enter);
  split_segment(interpolate_samples(from, to, t_enter), interpolate_samples(from, to, t_exit),
                length * (t_exit - t_enter));
  if (t_exit < 1) {
    end_dash();
    skip_distance(length * (1 - t_exit));
  }
}

void Dasher::split_segment(const StrokeSample& from, const StrokeSample& to, double length) {
  if (length / period_ * static_cast<double>(pen_.dashes.size()) / 2 > dash_budget_) {
    extend_dash(from, to);
    return;
  }
  if (!is_in_dash() && !dash_.empty()) end_dash();

  // An entry that ends within `epsilon` of the chord's end is snapped to it, so that no sliver continues past the
  // corner.
  constexpr double epsilon = 1e-7;
  StrokeSample current = from;
  double distance = 0;
  while (distance + remaining_ <= length + (is_in_dash() ? epsilon : -epsilon)) {
    distance += remaining_;
    const StrokeSample next = interpolate_samples(from, to, distance < length ? distance / length : 1);
    if (is_in_dash()) {
      extend_dash(current, next);
      end_dash();
    }
    current = next;
    advance_entry();
  }
  remaining_ = std::max(remaining_ - (length - distance), 0.0);
  if (is_in_dash()) extend_dash(current, to);
}

void Dasher::extend_dash(const StrokeSample& from, const StrokeSample& to) {
  if (dash_.empty()) dash_.push_back(from);
  dash_.push_back(to);
}

void Dasher::end_dash() {
  if (std::exchange(is_first_dash_, false)) {
    std::swap(dash_, first_dash_);
  } else if (!dash_.empty()) {
    if (dash_.back().is_corner) dash_.resize(dash_.size() - 1);
    contour_.trace(dash_, false);
    dash_budget_ -= 1;
  }
  dash_.clear();
}

}  // namespace lutin::detail
