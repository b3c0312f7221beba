// A retained-mode menu. Items read and write the game's values through callbacks, so the menu has no copy to keep in
// sync.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lutin/geometry.hpp"
#include "lutin/lifetime.hpp"
#include "lutin/tick.hpp"
#include "lutin/widget_style.hpp"

namespace lutin {

class Canvas;

/// A vertical list of items, operated by pointer, touch, keyboard or gamepad. Its controls cannot be rebound, so that a
/// player can always undo a rebinding: arrows, WASD, d-pad or stick to move, Enter, Space or south to activate, Escape
/// or east to go back.
///
/// It scrolls if it exceeds `max_height` or the bottom of the canvas, with the selection always in view. Any callback
/// may add items, or clear, reassign or destroy the menu. A call of `update` from a callback does nothing.
class Menu {
 public:
  /// `top_center` is the midpoint of the top edge, in logical pixels.
  explicit Menu(Vec2 top_center = {}, WidgetStyle widget_style = WidgetStyle::for_menus());

  /// Appends a button that calls `action`. `value`, if not null, returns text that is drawn on the right.
  void add(std::string label, std::function<void()> action, std::function<std::string()> value = nullptr);
  /// Appends an on/off switch that is read with `get` and written with `set`.
  void add_toggle(std::string label, std::function<bool()> get, std::function<void(bool)> set);
  /// Appends a slider in [0, 1], in steps of 0.05, that is read with `get` and written with `set`.
  void add_slider(std::string label, std::function<double()> get, std::function<void(double)> set);
  /// Removes all items.
  void clear();

  /// Handles the input of `tick`, and calls the callbacks.
  void update(const Tick& tick);
  /// Draws the visible rows, and the scrollbar if any.
  void draw(Canvas& canvas) const;

  /// The item count.
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  /// The bounding box of the visible rows.
  [[nodiscard]] Rect box() const;
  /// Selects the item at `index`. Throws Error if `index` >= `size()`.
  void select(std::size_t index);
  /// The index of the selected item.
  [[nodiscard]] std::size_t selected() const { return selected_; }

  Vec2 top;  ///< The midpoint of the top edge.
  WidgetStyle style;
  double width = 15 * style.size;
  double row_height = 1.8 * style.size;
  double max_height = std::numeric_limits<double>::infinity();  ///< At least two rows are visible.
  std::function<void()> on_back;                                ///< Called by Escape or east.
  std::function<void()> on_move;    ///< Called when the selection or a slider moves, for example to play a sound.
  std::function<void()> on_choose;  ///< Called before the action of an item.

 private:
  using Observer = detail::Lifetime::Observer;
  struct Item;

  /// A press of the pointer that has not been released.
  struct Drag {
    enum class Kind : std::uint8_t { button, slider, content, scrollbar };

    Kind kind = Kind::button;
    std::size_t index = 0;  ///< The item that was pressed.
    double start_y = 0;
    std::size_t start_row = 0;  ///< The first visible row at the press.
  };

  void add_item(Item item);
  [[nodiscard]] std::size_t count_visible_rows() const;
  [[nodiscard]] std::size_t get_first_visible() const;
  [[nodiscard]] Rect get_row(std::size_t index) const;
  [[nodiscard]] Rect get_slider_track(std::size_t index) const;
  /// Its width is 0 if all rows are visible.
  [[nodiscard]] Rect get_scrollbar() const;
  [[nodiscard]] Rect get_scrollbar_thumb() const;

  Vec2 read_direction(const Tick& tick);
  bool read_pointer(const Input& input, const Observer& observer);
  void hover(Vec2 pointer, bool is_press, const Observer& observer);
  bool drag_to(Vec2 pointer, bool is_release, const Observer& observer);
  void move_selection(std::size_t index);
  void scroll_to(double first_row);
  void set_slider(double level, bool is_relative, const Observer& observer);

  std::vector<std::shared_ptr<const Item>> items_;  ///< Shared, so that an item outlives its running callback.
  std::size_t selected_ = 0;
  std::size_t first_visible_ = 0;
  double canvas_height_ = std::numeric_limits<double>::infinity();
  double wheel_remainder_ = 0;
  std::optional<Drag> drag_;
  std::optional<double> repeat_timer_;  ///< Seconds until the held direction auto-repeats.
  Vec2 held_direction_;
  detail::Lifetime lifetime_;
};

}  // namespace lutin
