#include "graphics/path/contour.hpp"

#include <algorithm>
#include <cmath>

namespace lutin::detail {

void Contour::trace(std::span<const StrokeSample> samples, bool is_closed) {
  const auto add_offsets = [this](const StrokeSample& sample) {
    const Vec2 left = geometry_.get_left_offset(sample.tangent);
    left_.add(sample.position + left);
    right_.add(sample.position - left);
  };
  if (!is_closed) add_offsets(samples[0]);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i].offset_point_count > 0) {
      left_.add_inside({&sides_.left_points[samples[i].first_offset_point], samples[i].offset_point_count});
      right_.add_inside({&sides_.right_points[samples[i].first_offset_point], samples[i].offset_point_count});
    } else if (const double inward = find_crossing_side(samples[i - 1], samples[i]); inward != 0) {
      const std::size_t first = i - 1;
      while (i + 1 < samples.size() && find_crossing_side(samples[i], samples[i + 1]) == inward) ++i;
      add_evolute(samples.subspan(first, i + 1 - first), inward);
    }
    const StrokeSample& sample = samples[i];
    if (i + 1 < samples.size() && samples[i + 1].is_corner) {
      ++i;
      const StrokeSample& next = samples[i + 1 < samples.size() ? i + 1 : 1];
      add_join(sample, samples[i],
               std::min(geometry_.get_length(sample.position - samples[i - 2].position),
                        geometry_.get_length(next.position - sample.position)));
    } else {
      add_offsets(sample);
    }
  }

  if (is_closed) {
    left_.close();
  } else {
    add_cap(samples.back().position, samples.back().tangent);
  }
  left_.take_reversed(right_);
  if (!is_closed) add_cap(samples[0].position, -samples[0].tangent);
  left_.close();
}

/// Where the radius of curvature is below half the stroke width, the normals of two samples intersect. Returns 1 if
/// they do on the left, -1 if on the right, and otherwise 0.
inline double Contour::find_crossing_side(const StrokeSample& from, const StrokeSample& to) const {
  if (from.tangent == to.tangent || to.is_corner || to.offset_point_count > 0) return 0;
  const Vec2 step = to.position - from.position;
  const Vec2 from_left = geometry_.get_left_offset(from.tangent);
  const Vec2 to_left = geometry_.get_left_offset(to.tangent);
  const double offset_cross = std::abs(cross(from_left, to_left));
  if (!(std::abs(cross(step, to_left)) < offset_cross && std::abs(cross(step, from_left)) < offset_cross)) return 0;
  return cross(from.tangent, to.tangent) > 0 ? -1 : 1;
}

/// Adds the points between the first and last of `samples`, whose normals intersect. Beyond the intersections (the
/// evolute) they sweep a fan backwards. Reversing its winding adds it to the stroke instead of cutting a hole.
void Contour::add_evolute(std::span<const StrokeSample> samples, double inward) {
  Clipper& inner = inward > 0 ? left_ : right_;
  Clipper& outer = inward > 0 ? right_ : left_;
  const auto add_crossings = [&] {
    for (std::size_t i = 1; i < samples.size(); ++i) {
      const Vec2 from = geometry_.get_left_offset(samples[i - 1].tangent);
      const Vec2 to = geometry_.get_left_offset(samples[i].tangent);
      inner.add(samples[i - 1].position +
                from * (cross(samples[i].position - samples[i - 1].position, to) / cross(from, to)));
    }
  };
  add_crossings();
  for (std::size_t i = samples.size(); i-- > 0;)
    inner.add(samples[i].position + geometry_.get_left_offset(samples[i].tangent) * inward);
  add_crossings();
  for (std::size_t i = 1; i + 1 < samples.size(); ++i)
    outer.add(samples[i].position - geometry_.get_left_offset(samples[i].tangent) * inward);
}

/// `min_chord_length` is the length of the shorter of the two chords at the join.
void Contour::add_join(const StrokeSample& from, const StrokeSample& to, double min_chord_length) {
  const double sin = cross(from.tangent, to.tangent);
  const double cos = dot(from.tangent, to.tangent);
  const double direction = sin >= 0 ? 1 : -1;
  Clipper& outer = direction > 0 ? left_ : right_;
  Clipper& inner = direction > 0 ? right_ : left_;
  const Vec2 from_offset = geometry_.get_left_offset(from.tangent) * direction;
  const Vec2 to_offset = geometry_.get_left_offset(to.tangent) * direction;
  const auto get_miter = [&] { return geometry_.get_left_offset(from.tangent + to.tangent) * (direction / (1 + cos)); };

  outer.add(to.position + from_offset);
  if (pen_.join == LineJoin::round) {
    add_arc(outer, to.position, from.tangent * direction, to.tangent * direction, direction);
  } else if (pen_.join == LineJoin::miter && (1 + cos) * pen_.miter_limit * pen_.miter_limit >= 2 && 1 + cos > 1e-12) {
    outer.add(to.position + get_miter());
  }
  outer.add(to.position + to_offset);

  // The inner edges may end at their intersection if the part trimmed from each chord is in its nearer half and is
  // covered by the other chord. Otherwise they pass through the corner, so that both chords keep their full area.
  if (2 * geometry_.radius * std::abs(sin) < min_chord_length * std::min(1 + cos, 1.0) && 1 + cos > 1e-12) {
    inner.add(to.position - get_miter());
  } else {
    for (const Vec2 p : {to.position - from_offset, to.position, to.position - to_offset}) inner.add(p);
  }
}

/// Adds the arc between the left offsets of tangents `from` and `to`, at most 180 degrees apart. `direction` is 1 for
/// clockwise, or -1.
void Contour::add_arc(Clipper& side, Vec2 center, Vec2 from, Vec2 to, double direction) const {
  // Compensates for the area that chords cut off.
  const double radius_scale = 1 + geometry_.max_angle * geometry_.max_angle / 12;
  const double sin = geometry_.max_angle_sin * direction;
  while (dot(from, to) < geometry_.max_angle_cos) {
    from = from * geometry_.max_angle_cos + Vec2(-from.y, from.x) * sin;
    side.add(center + geometry_.get_left_offset(from) * radius_scale);
  }
}

/// Adds the cap, from the left offset of `position` to its right offset.
void Contour::add_cap(Vec2 position, Vec2 tangent) {
  if (pen_.cap == LineCap::round) {
    add_arc(left_, position, tangent, -tangent, 1);
  } else if (pen_.cap == LineCap::square) {
    const Vec2 cap_center = position + geometry_.pen_to_offset.vector(tangent);
    left_.add(cap_center + geometry_.get_left_offset(tangent));
    left_.add(cap_center - geometry_.get_left_offset(tangent));
  }
}

}  // namespace lutin::detail
