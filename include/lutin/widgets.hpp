// Standalone widgets, which the game owns as values. Call `update` in each tick and `draw` in each frame. Boxes are in
// the canvas's logical pixels.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "lutin/geometry.hpp"
#include "lutin/keys.hpp"
#include "lutin/widget_style.hpp"

namespace lutin {

class Canvas;
class Input;

/// A push button.
class Button {
 public:
  /// `text` initializes `label`, and `bounds` initializes `box`.
  Button(std::string text, const Rect& bounds) : label(std::move(text)), box(bounds) {}

  /// Handles `input`. Returns whether the button was clicked: pressed and then released with the pointer inside `box`.
  bool update(const Input& input);
  void draw(Canvas& canvas, const WidgetStyle& style = WidgetStyle::get_default()) const;

  std::string label;
  Rect box;

 private:
  bool is_hovered_ = false;
  bool is_pressed_ = false;
};

/// A single-line text input, with input method (IME) support. A click selects all text. Enter, Tab or a click outside
/// commits the edit, and Escape cancels it.
class TextField {
 public:
  /// `label_text` is drawn above `bounds`.
  TextField(std::string label_text, const Rect& bounds, std::string initial_text = {})
      : label(std::move(label_text)), box(bounds), text(std::move(initial_text)) {}

  /// Handles `input`. Returns whether an edit was committed, even if `text` is unchanged.
  bool update(const Input& input);
  void draw(Canvas& canvas, const WidgetStyle& style = WidgetStyle::get_default()) const;

  /// Starts editing, with all of the text selected.
  void focus();
  /// Ends editing, and commits the edit to `text`.
  void accept();
  /// Whether an edit is in progress.
  [[nodiscard]] bool focused() const { return draft_.has_value(); }
  /// Whether the field consumed this tick's keyboard input, which the game should then ignore.
  [[nodiscard]] bool editing() const { return focused() || was_focused_; }

  std::string label;
  Rect box;
  std::string text;
  int max_length = 256;  ///< In graphemes: a flag, or a letter with its accents, counts as one.
  std::string allowed;   ///< If this is not empty, only its ASCII characters can be typed.

 private:
  void insert_text(std::string_view typed);
  void handle_key(Key key);
  void erase_range(std::size_t from, std::size_t to);

  std::optional<std::string> draft_;
  std::string composition_;
  std::size_t caret_ = 0;
  bool is_all_selected_ = false;
  bool is_accepted_ = false;
  bool was_focused_ = false;
};

/// A numeric TextField. Input is clamped to [`min`, `max`], and text that does not parse leaves `value` unchanged. The
/// up and down arrows change `value` by `step`.
class NumberField {
 public:
  /// `label_text` is drawn above `bounds`.
  NumberField(std::string label_text, const Rect& bounds, double initial_value,
              double min_value = std::numeric_limits<double>::lowest(),
              double max_value = std::numeric_limits<double>::max());

  /// Handles `input`. Returns whether `value` changed.
  bool update(const Input& input);
  void draw(Canvas& canvas, const WidgetStyle& style = WidgetStyle::get_default()) const;

  /// As in TextField.
  [[nodiscard]] bool focused() const { return field_.focused(); }
  [[nodiscard]] bool editing() const { return field_.editing(); }

  Rect box;
  double value;
  double min;
  double max;
  double step = 1;

 private:
  void parse_value(std::string text);
  void sync_field() const;

  mutable TextField field_;  ///< Synchronized with `box` and `value`, which may be assigned at any time.
};

/// A key and a description of its action, such as {"Space", "jump"}.
struct KeyHint {
  std::string key;
  std::string description;
  bool highlighted = false;
};

/// Draws `hints` in a row centered in `box`, scaled down if they do not fit.
void draw_key_hints(Canvas& canvas, std::span<const KeyHint> hints, const Rect& box,
                    const WidgetStyle& style = WidgetStyle::get_default());

}  // namespace lutin
