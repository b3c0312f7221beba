// A path is two flat arrays, of verbs and of points, so that rebuilding it in every frame allocates nothing. Arcs stay
// exact until they are rasterized.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "lutin/geometry.hpp"

namespace lutin {

/// Which winding numbers count as inside: any but 0, or the odd ones.
enum class FillRule : std::uint8_t { nonzero, evenodd };
/// The shape of a stroke's ends.
enum class LineCap : std::uint8_t { butt, round, square };
/// The shape of a stroke's corners.
enum class LineJoin : std::uint8_t { miter, round, bevel };

namespace detail {

/// The point counts are 1 for `move` and `line`, 2 for `quad`, 3 for `cubic` and 0 for `close`. `arc` has 4: the radius
/// vectors u and v, (sweep, 0) and the end point. It is center + u cos t + v sin t for t in [0, sweep], where sweep > 0
/// and center + u is the current point. That form is closed under affine transforms, so circles stay exact.
enum class Verb : std::uint8_t { move, line, quad, cubic, arc, close };

/// A view of a path. Each subpath starts with `move`.
struct Outline {
  std::span<const Verb> verbs;
  std::span<const Vec2> points;
};

}  // namespace detail

/// The HTML standard's path construction calls, shared by Path and Canvas. A call with a non-finite argument is
/// ignored, and a negative radius throws Error. Angles are in radians, clockwise from the +x axis.
class PathBuilder {
 public:
  /// Starts a subpath at (`x`, `y`).
  void move_to(double x, double y);
  void move_to(Vec2 point) { move_to(point.x, point.y); }
  /// Appends a line to (`x`, `y`), or starts a subpath there if the path is empty.
  void line_to(double x, double y);
  void line_to(Vec2 point) { line_to(point.x, point.y); }
  /// Appends a quadratic Bezier curve to (`x`, `y`), with control point (`cx`, `cy`).
  void quadratic_curve_to(double cx, double cy, double x, double y);
  /// Appends a cubic Bezier curve to (`x`, `y`), with control points (`c1x`, `c1y`) and (`c2x`, `c2y`).
  void bezier_curve_to(double c1x, double c1y, double c2x, double c2y, double x, double y);
  /// Appends a circular arc around (`x`, `y`), connected to the current point by a line.
  void arc(double x, double y, double radius, double start_angle, double end_angle, bool counterclockwise = false);
  /// Appends an arc of `radius` that is tangent to the lines from (`x1`, `y1`) to the current point and to (`x2`,
  /// `y2`).
  void arc_to(double x1, double y1, double x2, double y2, double radius);
  /// Like `arc`, for an ellipse whose axes are rotated by `rotation`.
  void ellipse(double x, double y, double radius_x, double radius_y, double rotation, double start_angle,
               double end_angle, bool counterclockwise = false);
  /// Appends a closed rectangle.
  void rect(double x, double y, double width, double height);
  void rect(const Rect& box) { rect(box.x, box.y, box.width, box.height); }
  /// Appends a closed rectangle whose corners have `radius`, reduced if they would overlap.
  void round_rect(double x, double y, double width, double height, double radius = 0);
  void round_rect(const Rect& box, double radius) { round_rect(box.x, box.y, box.width, box.height, radius); }
  /// `radii` run clockwise from the top left, as in CSS. Throws Error unless there are 1 to 4.
  void round_rect(double x, double y, double width, double height, std::span<const Vec2> radii);
  /// Connects the current point to the start of the subpath.
  void close_path();

  /// Internal: a view that is valid until the path changes.
  [[nodiscard]] detail::Outline outline() const { return {verbs_, points_}; }

 protected:
  PathBuilder() = default;

  void clear_path() {
    verbs_.clear();
    points_.clear();
  }
  /// Appends the subpaths of `other` under `transform`.
  void append(detail::Outline other, const Transform& transform);

  /// Applied to each point as it is added.
  Transform transform_;

 private:
  // These take points that are already transformed.
  void start_subpath(Vec2 point);
  void ensure_subpath(Vec2 point);
  void connect_to(Vec2 point);
  void add_arc(Vec2 u, Vec2 v, double sweep, Vec2 end);

  std::vector<detail::Verb> verbs_;
  std::vector<Vec2> points_;
  Vec2 subpath_start_;
};

/// A reusable path: the standard's Path2D.
class Path : public PathBuilder {
 public:
  Path() = default;
  /// Parses the SVG path data `svg`, up to its first syntax error.
  explicit Path(std::string_view svg);

  /// Appends `path` under `transform`. Does nothing if `transform` is not finite.
  void add_path(const Path& path, const Transform& transform = {});
  /// Empties the path, and keeps its capacity.
  void clear() { clear_path(); }
};

}  // namespace lutin
