#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lutin/color.hpp"
#include "lutin/geometry.hpp"

namespace lutin {

namespace detail {

/// A copy of a span's elements, which an accessor of a temporary returns instead of the span.
template <class T>
class OwnedRange {
 public:
  explicit OwnedRange(std::span<const T> elements) : elements_(elements.begin(), elements.end()) {}

  [[nodiscard]] auto begin() const { return elements_.begin(); }
  [[nodiscard]] auto end() const { return elements_.end(); }
  [[nodiscard]] std::size_t size() const { return elements_.size(); }
  [[nodiscard]] bool empty() const { return elements_.empty(); }
  [[nodiscard]] const T& operator[](std::size_t index) const& { return elements_[index]; }
  [[nodiscard]] T operator[](std::size_t index) const&& { return elements_[index]; }
  [[nodiscard]] T front() const { return elements_.front(); }
  [[nodiscard]] T back() const { return elements_.back(); }
  operator std::span<const T>() const&& = delete;
  operator std::span<const T>() && = delete;

 private:
  std::vector<T> elements_;
};

}  // namespace detail

/// A custom value from a level editor: a Tiled property, an LDtk field, or a list or group of them.
///
///     const double speed = object.properties.get<double>("speed", 40);
///     for (const Property& stop : object.properties["patrol"].items()) route.push_back(stop.point());
class Property {
 public:
  enum class Kind : std::uint8_t { none, boolean, number, text, color, point, list, group };

  /// Creates an empty group.
  Property() = default;
  explicit Property(Kind kind) : kind_(kind) {}
  explicit Property(bool value) : kind_(Kind::boolean), numbers_(value, 0) {}
  explicit Property(double value) : kind_(Kind::number), numbers_(value, 0) {}
  explicit Property(std::string value) : kind_(Kind::text), text_(std::move(value)) {}
  explicit Property(const char* value) : Property(std::string(value)) {}
  explicit Property(Color value) : kind_(Kind::color), color_(value) {}
  explicit Property(Vec2 value) : kind_(Kind::point), numbers_(value) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& name() const& { return name_; }

  /// Each accessor throws Error if the property is of another kind. Enums, file paths and LDtk's references are text.
  [[nodiscard]] bool boolean() const;
  /// Also throws Error if the number has a fraction or is outside the range of `int`.
  [[nodiscard]] int integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const&;
  [[nodiscard]] Color color() const;
  /// Returns the point, in cells.
  [[nodiscard]] Vec2 point() const;

  /// Returns the items of a list, or the members of a group.
  [[nodiscard]] std::span<const Property> items() const&;
  /// Returns the member `name`, or null if there is none.
  [[nodiscard]] const Property* find(std::string_view name) const&;
  /// Returns the member `name`. Throws Error if there is none.
  [[nodiscard]] const Property& operator[](std::string_view name) const&;
  /// Returns the value of the member `name`, or `fallback` if it is absent or unset. `T` must be explicit, as for
  /// Saves. Throws Error if the member is of another kind, or outside the range of `T`.
  template <class T>
  [[nodiscard]] T get(std::string_view name, const std::type_identity_t<T>& fallback) const {
    const Property* found = find(name);
    const bool is_set = found != nullptr && found->kind_ != Kind::none;
    if constexpr (std::is_same_v<T, bool>) {
      return is_set ? found->boolean() : fallback;
    } else if constexpr (std::is_integral_v<T>) {
      return is_set ? found->convert_to_integer<T>() : fallback;
    } else if constexpr (std::is_same_v<T, float>) {
      return is_set ? found->convert_to_float() : fallback;
    } else if constexpr (std::is_floating_point_v<T>) {
      return is_set ? static_cast<T>(found->number()) : fallback;
    } else if constexpr (std::is_same_v<T, Color>) {
      return is_set ? found->color() : fallback;
    } else if constexpr (std::is_same_v<T, Vec2>) {
      return is_set ? found->point() : fallback;
    } else {
      return is_set ? found->text() : fallback;
    }
  }

  // A temporary returns copies, so that no reference dangles.
  [[nodiscard]] std::string name() const&& { return name_; }
  [[nodiscard]] std::string text() const&& { return text(); }
  [[nodiscard]] detail::OwnedRange<Property> items() const&&;
  [[nodiscard]] std::unique_ptr<const Property> find(std::string_view name) const&&;
  [[nodiscard]] Property operator[](std::string_view name) const&& { return (*this)[name]; }

  /// Sets the member `name` to `value`, adding it if it is absent.
  void set(std::string_view name, Property value);
  /// Appends `value` to a list, or to a group as the member `name`.
  void add(std::string_view name, Property value);
  /// Adds the members of `defaults` that this group lacks, at any depth.
  void inherit(const Property& defaults);

  friend bool operator==(const Property&, const Property&) = default;

 private:
  void require_kind(Kind kind) const;
  /// Returns `number()`. Throws Error unless it is an integer in [`min`, `end`).
  [[nodiscard]] double get_integer_in_range(double min, double end) const;
  template <class T>
  [[nodiscard]] T convert_to_integer() const {
    // The bound is exclusive because a double represents max + 1 exactly, but not the max of a 64-bit type.
    constexpr T half_end = (std::numeric_limits<T>::max() >> 1) + 1;
    return static_cast<T>(
        get_integer_in_range(static_cast<double>(std::numeric_limits<T>::min()), 2 * static_cast<double>(half_end)));
  }
  [[nodiscard]] float convert_to_float() const;

  // A Value member would add 24 bytes to every property, since a point needs `numbers_` anyway.
  Kind kind_ = Kind::group;
  Color color_;
  Vec2 numbers_;
  std::string name_;
  std::string text_;
  std::vector<Property> items_;
};

}  // namespace lutin
