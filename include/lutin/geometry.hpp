// 2D geometry as small value types. Coordinates are doubles, the y axis points down, and angles are in radians,
// clockwise. Trigonometry goes through lutin::math, so results are bit-identical on every platform.
#pragma once

#include <optional>
#include <type_traits>

namespace lutin {

/// Any arithmetic type. Constructors accept these so that braces can mix integers and doubles without narrowing.
template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A size in integer pixels.
struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
};

/// A point or a vector. x points right and y points down.
struct Vec2 {
  double x = 0;
  double y = 0;

  constexpr Vec2() = default;
  constexpr Vec2(Number auto x_value, Number auto y_value)
      : x(static_cast<double>(x_value)), y(static_cast<double>(y_value)) {}
  /// Converts `size` to (width, height).
  constexpr Vec2(Size size) : x(size.width), y(size.height) {}

  /// Returns the vector of magnitude `length` at `angle` radians clockwise from the x axis.
  [[nodiscard]] static Vec2 polar(double angle, double length = 1);

  /// Returns the Euclidean length.
  [[nodiscard]] double length() const;
  /// Returns the angle in radians clockwise from the x axis, in [-pi, pi].
  [[nodiscard]] double angle() const;
  /// Returns the unit vector in the same direction, or the zero vector if the length is 0.
  [[nodiscard]] Vec2 normalized() const;
  /// Returns this vector rotated by `radians`, clockwise on the screen.
  [[nodiscard]] Vec2 rotated(double radians) const;

  constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
  constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
  constexpr Vec2& operator*=(double scalar) { return *this = *this * scalar; }
  constexpr Vec2& operator/=(double scalar) { return *this = *this / scalar; }

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, double scalar) { return {v.x * scalar, v.y * scalar}; }
  friend constexpr Vec2 operator*(double scalar, Vec2 v) { return v * scalar; }
  friend constexpr Vec2 operator/(Vec2 v, double scalar) { return {v.x / scalar, v.y / scalar}; }
  friend constexpr bool operator==(Vec2, Vec2) = default;

  // These are templates so that the scalar overloads win for an operand that converts to both double and Vec2.

  /// Returns the component-wise (Hadamard) product, (a.x * b.x, a.y * b.y).
  template <class = void>
  friend constexpr Vec2 operator*(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
  }
  /// Returns the component-wise quotient, (a.x / b.x, a.y / b.y).
  template <class = void>
  friend constexpr Vec2 operator/(Vec2 a, Vec2 b) {
    return {a.x / b.x, a.y / b.y};
  }
  /// Multiplies component-wise by `factors`.
  template <class = void>
  constexpr Vec2& operator*=(Vec2 factors) {
    return *this = *this * factors;
  }
  /// Divides component-wise by `divisors`.
  template <class = void>
  constexpr Vec2& operator/=(Vec2 divisors) {
    return *this = *this / divisors;
  }
};

/// Returns the dot product of `a` and `b`.
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Returns the z component of the cross product, which is positive if `b` is clockwise from `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// Interpolates linearly from `from` at `t` = 0 to `to` at `t` = 1. `t` is not clamped.
constexpr Vec2 lerp(Vec2 from, Vec2 to, double t) { return from + (to - from) * t; }
/// Interpolates linearly between the numbers `from` and `to`, in double precision. `t` is not clamped. It is a template
/// so that a call is not ambiguous where `std::lerp` is also visible.
template <Number From, Number To>
constexpr double lerp(From from, To to, double t) {
  const auto start = static_cast<double>(from);
  return start + (static_cast<double>(to) - start) * t;
}
/// Returns the Euclidean distance between the points `a` and `b`.
[[nodiscard]] inline double distance(Vec2 a, Vec2 b) { return (b - a).length(); }

/// An axis-aligned rectangle (AABB). (`x`, `y`) is its top-left corner.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  constexpr Rect() = default;
  /// Constructs the rectangle at `top_left` whose width and height are `extent`.
  constexpr Rect(Vec2 top_left, Vec2 extent) : x(top_left.x), y(top_left.y), width(extent.x), height(extent.y) {}
  constexpr Rect(Number auto x_value, Number auto y_value, Number auto width_value, Number auto height_value)
      : Rect(Vec2(x_value, y_value), Vec2(width_value, height_value)) {}

  /// Returns the rectangle of `size` that is centered on `center`.
  [[nodiscard]] static constexpr Rect around(Vec2 center, Vec2 size) { return {center - size / 2, size}; }

  /// Returns the x coordinate of the right edge.
  [[nodiscard]] constexpr double right() const { return x + width; }
  /// Returns the y coordinate of the bottom edge.
  [[nodiscard]] constexpr double bottom() const { return y + height; }
  /// Returns the top-left corner.
  [[nodiscard]] constexpr Vec2 position() const { return {x, y}; }
  /// Returns (width, height).
  [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
  /// Returns the center point.
  [[nodiscard]] constexpr Vec2 center() const { return position() + size() / 2; }
  /// Returns a copy that is translated by `offset`.
  [[nodiscard]] constexpr Rect moved(Vec2 offset) const { return {position() + offset, size()}; }
  /// Returns a copy with each edge moved inward by `margin`, or outward if `margin` is negative.
  [[nodiscard]] constexpr Rect inset(double margin) const {
    return {x + margin, y + margin, width - 2 * margin, height - 2 * margin};
  }
  /// Returns whether `point` is inside. The top and left edges are inclusive, and the other two are exclusive.
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  /// Returns whether the area is zero: `width` or `height` is not greater than 0.
  [[nodiscard]] constexpr bool empty() const { return !(width > 0 && height > 0); }
  /// Returns the overlap with `other`, or `Rect()` if the overlap has no area.
  [[nodiscard]] constexpr Rect intersection(const Rect& other) const {
    if (empty() || other.empty()) return {};
    const Vec2 top_left(x > other.x ? x : other.x, y > other.y ? y : other.y);
    const Vec2 bottom_right(right() < other.right() ? right() : other.right(),
                            bottom() < other.bottom() ? bottom() : other.bottom());
    const Rect overlap(top_left, bottom_right - top_left);
    return overlap.empty() ? Rect() : overlap;
  }
  /// Returns the union with `other`: the smallest rectangle that contains both. An empty operand is ignored, so
  /// `Rect()` is the initial value for accumulating bounds.
  [[nodiscard]] constexpr Rect united(const Rect& other) const {
    if (other.empty()) return *this;
    if (empty()) return other;
    const Vec2 top_left(x < other.x ? x : other.x, y < other.y ? y : other.y);
    const Vec2 bottom_right(right() > other.right() ? right() : other.right(),
                            bottom() > other.bottom() ? bottom() : other.bottom());
    return {top_left, bottom_right - top_left};
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A circle, or the disc that it bounds.
struct Circle {
  Vec2 center;
  double radius = 0;
};

/// An affine transform with the canvas standard's coefficient names. It maps (x, y) to (a x + c y + e, b x + d y + f).
struct Transform {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  /// Returns a translation by `offset`.
  [[nodiscard]] static constexpr Transform translation(Vec2 offset) { return {.e = offset.x, .f = offset.y}; }
  /// Returns a scale about the origin by `factors.x` and `factors.y`.
  [[nodiscard]] static constexpr Transform scaling(Vec2 factors) { return {.a = factors.x, .d = factors.y}; }
  /// Returns a rotation about the origin by `angle` radians, clockwise.
  [[nodiscard]] static Transform rotation(double angle);
  /// Returns the transform that maps the unit square to `rect`.
  [[nodiscard]] static constexpr Transform from_rect(const Rect& rect) {
    return {.a = rect.width, .d = rect.height, .e = rect.x, .f = rect.y};
  }

  /// Applies only the linear part to `v`, ignoring the translation.
  [[nodiscard]] constexpr Vec2 vector(Vec2 v) const { return {a * v.x + c * v.y, b * v.x + d * v.y}; }
  /// Returns the factor by which areas are scaled, which is negative for a reflection.
  [[nodiscard]] constexpr double determinant() const { return a * d - b * c; }
  /// Returns `*this * from_rect(rect)`, with fewer operations.
  [[nodiscard]] constexpr Transform after(const Rect& rect) const {
    return {.a = a * rect.width,
            .b = b * rect.width,
            .c = c * rect.height,
            .d = d * rect.height,
            .e = a * rect.x + c * rect.y + e,
            .f = b * rect.x + d * rect.y + f};
  }
  /// Returns the inverse, or `std::nullopt` if the matrix is singular or its determinant is not finite.
  [[nodiscard]] std::optional<Transform> inverse() const;
  /// Returns the axis-aligned bounding box (AABB) of the transformed `rect`.
  [[nodiscard]] Rect bounds(const Rect& rect) const;

  /// Returns `point` transformed by `transform`.
  friend constexpr Vec2 operator*(const Transform& transform, Vec2 point) {
    return transform.vector(point) + Vec2(transform.e, transform.f);
  }
  /// Composes two transforms: the result applies `inner`, then `outer`.
  friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    const Vec2 x_axis = outer.vector({inner.a, inner.b});
    const Vec2 y_axis = outer.vector({inner.c, inner.d});
    const Vec2 origin = outer * Vec2(inner.e, inner.f);
    return {.a = x_axis.x, .b = x_axis.y, .c = y_axis.x, .d = y_axis.y, .e = origin.x, .f = origin.y};
  }
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace lutin
