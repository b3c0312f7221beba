// The first stage of stroking, from a path to centerline samples. stroke_geometry.hpp describes the stages.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "graphics/path/contour.hpp"
#include "graphics/path/curve.hpp"
#include "graphics/path/dasher.hpp"
#include "graphics/path/sampling.hpp"
#include "graphics/path/stroke_geometry.hpp"

namespace lutin::detail {
namespace {

/// Points closer than this, in pixels, differ only by rounding, so the line between them has no direction.
constexpr double epsilon = 1e-7;

bool is_negligible(Vec2 v) { return dot(v, v) < epsilon * epsilon; }

/// Returns the maximum distance of a stroke from its path, in half widths.
double get_max_extent(const Pen& pen, double max_miter) {
  return std::max(pen.cap == LineCap::square ? std::numbers::sqrt2 : 1,
                  pen.join == LineJoin::miter ? std::min(pen.miter_limit, max_miter) : 1);
}

struct Scratch {
  StrokeSamples centerline;
  Dasher::Runs runs;
  Contour::Sides sides;
};

class Stroker {
 public:
  Stroker(const Pen& pen, const IntRect& clip_bounds, Scratch& scratch, Polygons& out)
      : geometry_(pen),
        cull_bounds_(
            BoundingBox::from_rect(clip_bounds.rect()).inflated(geometry_.radius * get_max_extent(pen, 64) + 1)),
        // A very wide pen has very large cull bounds, so its curves cannot be flattened to a fraction of a pixel.
        tolerance_(std::max(0.125, geometry_.radius * 1e-5)),
        samples_(scratch.centerline),
        sides_(scratch.sides),
        contour_(pen, geometry_, clip_bounds, scratch.sides, out),
        dasher_(pen, geometry_, cull_bounds_, scratch.runs, contour_) {}

  [[nodiscard]] bool is_visible() const { return geometry_.radius > 0; }

  void begin_subpath(Vec2 position) {
    samples_.clear();
    sides_.left_points.clear();
    sides_.right_points.clear();
    start_ = current_ = position;
  }

  void add_line(Vec2 to) {
    if (is_negligible(to - current_)) return;
    const Vec2 tangent = geometry_.get_tangent(to - current_);
    begin_segment(tangent);
    samples_.push_back({to, tangent});
    current_ = to;
  }

  void add_curve(const Cubic& cubic) {
    const Vec2 start_tangent =
        find_tangent({cubic.first - cubic.from, cubic.second - cubic.from, cubic.to - cubic.from});
    if (start_tangent == Vec2()) return;
    begin_segment(start_tangent);
    flatten_curve(cubic);
    current_ = cubic.to;
  }

  void end_subpath(bool is_closed) {
    if (samples_.empty()) return;
    if (is_closed) {
      add_line(start_);
      samples_.push_back({.position = current_, .tangent = samples_[0].tangent, .is_corner = true});
    }
    if (dasher_.is_solid()) {
      contour_.trace(samples_, is_closed);
    } else {
      dasher_.trace(samples_, is_closed);
    }
  }

 private:
  /// Returns the tangent of the first nonzero candidate, since control points may coincide with an end point.
  [[nodiscard]] Vec2 find_tangent(std::initializer_list<Vec2> candidates) const {
    for (const Vec2 candidate : candidates) {
      if (!is_negligible(candidate)) return geometry_.get_tangent(candidate);
    }
    return {};
  }

  /// Starts a segment, with a corner unless `tangent` is continuous.
  void begin_segment(Vec2 tangent) {
    if (samples_.empty() || !is_negligible(tangent - samples_.back().tangent)) {
      samples_.push_back({.position = current_, .tangent = tangent, .is_corner = !samples_.empty()});
    }
  }

  void flatten_curve(const Cubic& cubic) {
    StrokeSample last = {cubic.to,
                         find_tangent({cubic.to - cubic.second, cubic.to - cubic.first, cubic.to - cubic.from})};
    if (last.tangent == Vec2()) last.tangent = samples_.back().tangent;
    const double segment_estimate = std::sqrt(cubic.get_max_second_derivative() / (8 * tolerance_));
    const BoundingBox hull = cubic.get_hull_bounds();
    // A short dashed curve is always measured by its chords, so that dashes do not depend on the clip bounds.
    if ((dasher_.is_solid() || segment_estimate >= max_segment_count) && cull_bounds_.is_disjoint(hull)) {
      if (!dasher_.is_solid()) last.skipped_length = get_arc_length(Polynomial(cubic));
      samples_.push_back(last);
    } else if (segment_estimate < max_segment_count) {
      const bool use_simd =
          dasher_.is_solid() && contour_.clipper().contains_with_tolerance(hull.inflated(geometry_.radius));
      add_chords(Polynomial(cubic), 1 + static_cast<int>(segment_estimate), last, use_simd);
    } else {
      const auto [first_half, second_half] = cubic.subdivide();
      flatten_curve(first_half);
      flatten_curve(second_half);
    }
  }

  /// Integrates the speed by Simpson's rule.
  [[nodiscard]] double get_arc_length(const Polynomial& curve) const {
    constexpr int step_count = 32;
    double sum = geometry_.get_length(curve.velocity(0)) + geometry_.get_length(curve.velocity(1));
    for (int i = 1; i < step_count; ++i)
      sum += geometry_.get_length(curve.velocity(1.0 * i / step_count)) * (i % 2 == 1 ? 4 : 2);
    return sum / (3 * step_count);
  }

  [[nodiscard]] StrokeSample sample_at(const Polynomial& curve, double t) const {
    const Vec2 velocity = curve.velocity(t);
    return {curve.at(t), is_negligible(velocity) ? samples_.back().tangent : geometry_.get_tangent(velocity)};
  }

  /// If `use_simd`, the curve needs no clipping or dashing. It then gets samples only at its non-smooth steps, and
  /// precomputed offset points between them.
  void add_chords(const Polynomial& curve, int count, const StrokeSample& last, bool use_simd) {
    const std::size_t first = sides_.left_points.size();
    std::uint64_t non_smooth_steps = ~std::uint64_t{0};
    if (use_simd && count > 4) {
      // A join measures the chord on each side, so the first step gets a sample, as the last does.
      non_smooth_steps = 1 | sample_offset_curves(curve, count, geometry_, contour_.clipper().bounds(),
                                                  sides_.left_points.extend(max_segment_count),
                                                  sides_.right_points.extend(max_segment_count));
      sides_.left_points.resize(first + count);
      sides_.right_points.resize(first + count);
    }
    const double h = 1.0 / count;
    for (int step = 0; step < count;) {
      const int smooth_count = std::countr_zero(non_smooth_steps >> step);
      const int next = step + std::max(smooth_count, 1);
      StrokeSample sample = next < count ? sample_at(curve, next * h) : last;
      if (smooth_count > 1) {
        sample.offset_point_count = static_cast<std::uint16_t>(smooth_count - 1);
        sample.first_offset_point = static_cast<std::uint32_t>(first + step);
      } else if (exceeds_max_angle(sample)) {
        bisect(curve, step * h, next * h, sample);
      }
      samples_.push_back(sample);
      step = next;
    }
  }

  [[nodiscard]] bool exceeds_max_angle(const StrokeSample& next) const {
    return dot(samples_.back().tangent, next.tangent) < geometry_.max_angle_cos;
  }

  /// Bisects [`from`, `to`] and adds samples before `next`, until no angle between neighbors exceeds `max_angle`.
  void bisect(const Polynomial& curve, double from, double to, const StrokeSample& next) {
    const double t = (from + to) / 2;
    StrokeSample middle = sample_at(curve, t);
    if (to - from < 1e-4) {
      // At a cusp the tangent rotates at one position.
      const Vec2 tangent = samples_.back().tangent;
      const Vec2 sum = tangent + next.tangent;
      middle = {next.position, is_negligible(sum) ? Vec2(-tangent.y, tangent.x) : sum.normalized()};
    }
    if (exceeds_max_angle(middle)) bisect(curve, from, t, middle);
    samples_.push_back(middle);
    if (exceeds_max_angle(next)) bisect(curve, t, to, next);
  }

  StrokeGeometry geometry_;
  BoundingBox cull_bounds_;  ///< Path segments outside this box cannot affect the clip bounds.
  double tolerance_;
  StrokeSamples& samples_;
  Contour::Sides& sides_;
  Contour contour_;
  Dasher dasher_;
  Vec2 start_;
  Vec2 current_;
};

}  // namespace

void trace_stroke(Outline outline, const Pen& pen, const IntRect& clip_bounds, Polygons& out) {
  thread_local Scratch scratch;
  Stroker stroker(pen, clip_bounds, scratch, out);
  if (stroker.is_visible()) visit_outline(outline, stroker);
}

Rect compute_stroke_bounds(Outline outline, const Pen& pen) {
  // One segment has no corner, and so no miter.
  const bool has_corners = outline.verbs.size() > 2;
  const double margin = pen.width / 2 * get_max_scale(pen.transform) * get_max_extent(pen, has_corners ? 1e7 : 1);
  return bounds_of(outline, margin);
}

}  // namespace lutin::detail
