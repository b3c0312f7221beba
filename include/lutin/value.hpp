#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

namespace lutin {

/// What a watch, a tunable or a saved value holds: true or false, a whole number, a number, or text.
class Value {
 public:
  enum class Kind : std::uint8_t { boolean, integer, number, text };

  Value() = default;
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  Value(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      kind_ = Kind::number;
      number_ = static_cast<double>(value);
    } else {
      kind_ = std::is_same_v<T, bool> ? Kind::boolean : Kind::integer;
      integer_ = static_cast<std::int64_t>(value);
      number_ = static_cast<double>(integer_);
    }
  }
  Value(std::string_view text) : kind_(Kind::text), text_(text) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(const std::string& text) : Value(std::string_view(text)) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  /// These throw Error if it holds something else. A whole number is also a number.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const;
  /// Whether a conversion to `T` keeps the value, apart from the rounding of a fraction.
  template <class T>
  [[nodiscard]] bool is_in_range() const {
    if constexpr (std::is_enum_v<T>) {
      return is_in_range<std::underlying_type_t<T>>();
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<std::int64_t>(static_cast<T>(integer_)) == integer_;
    } else if constexpr (std::is_same_v<T, float>) {
      const double magnitude = number_ < 0 ? -number_ : number_;
      return !(magnitude > std::numeric_limits<float>::max() && magnitude <= std::numeric_limits<double>::max());
    } else {
      return true;
    }
  }
  /// Throws Error if it holds another kind, or a value outside the range of `T`.
  template <class T>
  [[nodiscard]] T as() const {
    if (!std::is_same_v<T, bool> && !is_in_range<T>()) throw_out_of_range();
    if constexpr (std::is_same_v<T, bool>) {
      return boolean();
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(number());
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return static_cast<T>(integer());
    } else {
      return text();
    }
  }

  /// As a person would write it. A number keeps every digit that it needs to be read back.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Value&, const Value&) = default;

 private:
  friend class Watches;

  [[noreturn]] void throw_out_of_range() const;

  Kind kind_ = Kind::integer;
  std::int64_t integer_ = 0;
  double number_ = 0;
  std::string text_;
};

/// With that many digits after the point, in any locale: `to_fixed(2.5, 2)` is "2.50".
[[nodiscard]] std::string to_fixed(double number, int digits = 0);

struct NamedValue {
  std::string name;
  Value value;

  friend bool operator==(const NamedValue&, const NamedValue&) = default;
};

}  // namespace lutin
