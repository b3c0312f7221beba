#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lutin/canvas.hpp"

namespace play {

/// An invalid script or a failed check. (A call that Lutin rejects throws lutin::Error.)
struct ScriptError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Value;
using List = std::vector<Value>;

/// A dynamically typed script value. Objects have reference semantics, as in JavaScript.
struct Value {
  std::variant<std::monostate, bool, double, std::string, List, lutin::Vec2, lutin::Transform, lutin::Gradient,
               lutin::Pattern, std::shared_ptr<lutin::Canvas>, std::shared_ptr<lutin::Path>,
               std::shared_ptr<lutin::Image>, std::shared_ptr<lutin::ImageData>, std::shared_ptr<lutin::TextMetrics>>
      storage;

  template <class T>
  [[nodiscard]] static Value make_shared_value(T object) {
    return {std::make_shared<T>(std::move(object))};
  }

  /// Returns null if the value has another type.
  template <class T>
  [[nodiscard]] const T* find() const {
    return std::get_if<T>(&storage);
  }
  template <class T>
  [[nodiscard]] T* find_object() const {
    const auto* shared = find<std::shared_ptr<T>>();
    return shared ? shared->get() : nullptr;
  }

  /// These throw ScriptError if the value has another type.
  template <class T>
  [[nodiscard]] const T& as() const {
    if (const T* value = find<T>()) return *value;
    throw_type_error();
  }
  template <class T>
  [[nodiscard]] T& object() const {
    return *as<std::shared_ptr<T>>();
  }
  [[nodiscard]] int to_int() const;

  [[nodiscard]] bool is_missing() const { return find<std::monostate>() != nullptr; }
  [[nodiscard]] std::string to_string() const;

 private:
  [[noreturn]] void throw_type_error() const;
};

/// Throws ScriptError unless `actual` equals `expected`. Numbers, including those in lists, may differ by `tolerance`.
void check_value(const Value& actual, const Value& expected, double tolerance);

}  // namespace play
