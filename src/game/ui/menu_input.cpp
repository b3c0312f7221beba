// A menu's input. Any callback may destroy or reassign the menu, so `observer` is checked after each.

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/ui/callback.hpp"
#include "game/ui/menu_item.hpp"
#include "game/ui/widget_helpers.hpp"
#include "lutin/menu.hpp"

namespace lutin {
namespace {

using Kind = InputEvent::Kind;

constexpr double repeat_delay = 0.4;
constexpr double repeat_interval = 0.09;
constexpr double slider_step_count = 20;

struct Direction {
  Vec2 vector;
  Binding controls[4];
};

constexpr Direction directions[] = {
    {{0, -1}, {Key::arrow_up, Key::w, Pad::up, Pad::left_stick_up}},
    {{0, 1}, {Key::arrow_down, Key::s, Pad::down, Pad::left_stick_down}},
    {{-1, 0}, {Key::arrow_left, Key::a, Pad::left, Pad::left_stick_left}},
    {{1, 0}, {Key::arrow_right, Key::d, Pad::right, Pad::left_stick_right}},
};

}  // namespace

/// The navigation direction of this tick, with auto-repeat. A control held since before the menu opened is ignored.
Vec2 Menu::read_direction(const Tick& tick) {
  bool is_held = false;
  for (const auto& [vector, controls] : directions) {
    if (std::ranges::any_of(controls, [&](const Binding& control) { return tick.input.pressed(control); })) {
      repeat_timer_ = repeat_delay;
      held_direction_ = vector;
      return held_direction_;
    }
    is_held |= vector == held_direction_ &&
               std::ranges::any_of(controls, [&](const Binding& control) { return tick.input.held(control); });
  }
  if (!is_held) repeat_timer_.reset();
  if (repeat_timer_) *repeat_timer_ -= tick.dt;
  if (!repeat_timer_ || *repeat_timer_ > 0) return {};
  repeat_timer_ = repeat_interval;
  return held_direction_;
}

void Menu::move_selection(std::size_t index) {
  const bool has_changed = std::exchange(selected_, index) != index;
  first_visible_ = get_first_visible();
  if (has_changed) detail::invoke_retained(on_move);
}

/// Shows the rows from `first_row`, which is rounded and clamped, and moves the selection into them.
void Menu::scroll_to(double first_row) {
  const std::size_t visible_count = count_visible_rows();
  if (visible_count == size() || std::isnan(first_row)) return;
  const auto max_first_row = static_cast<double>(size() - visible_count);
  first_visible_ = static_cast<std::size_t>(std::clamp(std::round(first_row), 0.0, max_first_row));
  move_selection(std::clamp(selected_, first_visible_, first_visible_ + visible_count - 1));
}

/// Sets the selected slider to `level`, plus its current level if `is_relative`.
void Menu::set_slider(double level, bool is_relative, const Observer& observer) {
  const std::shared_ptr<const Item> item = items_[selected_];
  const double current = item->level();
  level =
      std::clamp(std::round((is_relative ? current + level : level) * slider_step_count) / slider_step_count, 0.0, 1.0);
  if (observer.expired() || level == current) return;
  item->set_level(level);
  if (!observer.expired()) detail::invoke_retained(on_move);
}

/// Selects the row under `pointer`, and starts a drag if `is_press`.
void Menu::hover(Vec2 pointer, bool is_press, const Observer& observer) {
  Drag drag{.start_y = pointer.y, .start_row = get_first_visible()};
  if (get_scrollbar().contains(pointer)) {
    drag.kind = Drag::Kind::scrollbar;
  } else {
    const auto row_offset = static_cast<std::size_t>((pointer.y - top.y) / row_height);
    move_selection(drag.start_row + std::min(count_visible_rows() - 1, row_offset));
    if (observer.expired()) return;
    drag.index = selected_;
    if (items_[selected_]->level) {
      const bool is_on_label = pointer.x < get_slider_track(selected_).x - style.size;
      drag.kind = is_on_label ? Drag::Kind::content : Drag::Kind::slider;
    }
  }
  if (is_press && (drag.kind != Drag::Kind::content || count_visible_rows() < size())) drag_ = drag;
}

/// Continues the drag. Returns whether its release clicks the selected item.
bool Menu::drag_to(Vec2 pointer, bool is_release, const Observer& observer) {
  const double row_delta = (drag_->start_y - pointer.y) / row_height;
  if (drag_->kind == Drag::Kind::button && count_visible_rows() < size() && std::abs(row_delta) > 0.5)
    drag_->kind = Drag::Kind::content;
  const Drag drag = *drag_;
  if (is_release) drag_.reset();

  switch (drag.kind) {
    case Drag::Kind::button: return is_release && drag.index == selected_ && get_row(selected_).contains(pointer);
    case Drag::Kind::slider:
      if (drag.index == selected_) {
        const Rect track = get_slider_track(selected_);
        set_slider((pointer.x - track.x) / track.width, /*is_relative=*/false, observer);
      }
      break;
    case Drag::Kind::content: scroll_to(static_cast<double>(drag.start_row) + row_delta); break;
    case Drag::Kind::scrollbar: {
      const double thumb_height = get_scrollbar_thumb().height;
      const double progress = (pointer.y - top.y - thumb_height / 2) / (box().height - thumb_height);
      scroll_to(progress * static_cast<double>(size() - count_visible_rows()));
    }
  }
  return false;
}

/// Returns whether the selected item was clicked.
bool Menu::read_pointer(const Input& input, const Observer& observer) {
  bool is_clicked = false;
  detail::for_each_event_with_pointer(input, [&](const InputEvent& event, Vec2 pointer) {
    if (is_clicked || observer.expired()) return;
    if (event.kind == Kind::wheel && !drag_) {
      // A touchpad sends fractions of a notch.
      wheel_remainder_ += event.value.y;
      const double row_delta = std::trunc(wheel_remainder_);
      wheel_remainder_ -= row_delta;
      scroll_to(static_cast<double>(get_first_visible()) + row_delta);
    }
    const bool is_press = event.kind == Kind::mouse_press && event.button == Mouse::left;
    const bool is_release = event.kind == Kind::mouse_release && event.button == Mouse::left;
    if (!(is_press || is_release || event.kind == Kind::move)) return;
    if (!drag_ && !is_release && box().contains(pointer)) hover(pointer, is_press, observer);
    if (!observer.expired() && drag_) is_clicked = drag_to(pointer, is_release, observer);
  });
  if (!observer.expired() && !input.held(Mouse::left)) drag_.reset();
  return is_clicked;
}

void Menu::update(const Tick& tick) {
  if (lifetime_.is_observed()) return;  // The outer call is handling this tick's input.
  const Observer observer = lifetime_.observe();
  const Input& input = tick.input;
  if (tick.canvas_size.height > 0) canvas_height_ = tick.canvas_size.height;
  if (on_back && (input.pressed(Key::escape) || input.pressed(Pad::east))) return detail::invoke_retained(on_back);
  if (items_.empty()) return;
  first_visible_ = get_first_visible();

  const bool is_clicked = read_pointer(input, observer);
  if (observer.expired()) return;
  const Vec2 direction = is_clicked ? Vec2() : read_direction(tick);
  if (direction.y != 0) move_selection((selected_ + (direction.y > 0 ? 1 : size() - 1)) % size());
  if (observer.expired()) return;

  const std::shared_ptr<const Item> item = items_[selected_];
  if (item->level && direction.x != 0)
    return set_slider(direction.x / slider_step_count, /*is_relative=*/true, observer);
  const bool is_toggled = item->is_toggle && direction.x != 0 && repeat_timer_ == repeat_delay;
  const bool is_activated = input.pressed(Key::enter) || input.pressed(Key::numpad_enter) ||
                            input.pressed(Key::space) || input.pressed(Pad::south);
  if (!item->action || !(is_clicked || is_toggled || is_activated)) return;
  detail::invoke_retained(on_choose);
  if (!observer.expired()) item->action();
}

}  // namespace lutin
