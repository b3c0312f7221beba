// A menu's items, layout and drawing. Its input is in menu_input.cpp.

#include "lutin/menu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/ui/menu_item.hpp"
#include "game/ui/widget_helpers.hpp"
#include "lutin/error.hpp"

namespace lutin {

Menu::Menu(Vec2 top_center, WidgetStyle widget_style) : top(top_center), style(std::move(widget_style)) {}

void Menu::add(std::string label, std::function<void()> action, std::function<std::string()> value) {
  add_item({.label = std::move(label), .action = std::move(action), .value = std::move(value)});
}

void Menu::add_toggle(std::string label, std::function<bool()> get, std::function<void(bool)> set) {
  auto toggle = [get, set = std::move(set)] { set(!get()); };
  auto format = [get = std::move(get)] { return get() ? "On" : "Off"; };
  add_item({.label = std::move(label), .action = std::move(toggle), .value = std::move(format), .is_toggle = true});
}

void Menu::add_slider(std::string label, std::function<double()> get, std::function<void(double)> set) {
  add_item({.label = std::move(label), .level = std::move(get), .set_level = std::move(set)});
}

void Menu::add_item(Item item) {
  if (items_.empty()) selected_ = 0;  // It is stale if the menu was moved from.
  items_.push_back(std::make_shared<const Item>(std::move(item)));
}

void Menu::clear() {
  lifetime_.restart();
  selected_ = 0;
  first_visible_ = 0;
  drag_.reset();
  items_.clear();
}

void Menu::select(std::size_t index) {
  if (index >= size()) throw Error(fmt::format("Menu::select: index must be < {}, got {}", size(), index));
  selected_ = index;
}

std::size_t Menu::count_visible_rows() const {
  constexpr double min_row_count = 2;
  const double height = std::min(max_height, canvas_height_ - top.y);
  const double row_count = std::max(min_row_count, std::floor(height / row_height + 1e-9));
  return row_count < static_cast<double>(size()) ? static_cast<std::size_t>(row_count) : size();
}

/// Derived on each call, since `select`, `add` and the public members can all move the selection out of view.
std::size_t Menu::get_first_visible() const {
  if (items_.empty()) return 0;
  const std::size_t visible_count = count_visible_rows();
  const std::size_t minimum = selected_ < visible_count ? 0 : selected_ + 1 - visible_count;
  return std::max(minimum, std::min({first_visible_, selected_, size() - visible_count}));
}

Rect Menu::box() const {
  return {top.x - width / 2, top.y, width, row_height * static_cast<double>(count_visible_rows())};
}

Rect Menu::get_scrollbar() const {
  const Rect bounds = box();
  const double bar_width = count_visible_rows() < size() ? std::round(style.size * 0.8) : 0;
  return {bounds.right() - bar_width, bounds.y, bar_width, bounds.height};
}

Rect Menu::get_scrollbar_thumb() const {
  const Rect bar = get_scrollbar();
  const auto visible_count = static_cast<double>(count_visible_rows());
  const auto item_count = static_cast<double>(size());
  const double height = std::max(bar.height * visible_count / item_count, std::min(style.size, bar.height / 2));
  const double progress = static_cast<double>(get_first_visible()) / (item_count - visible_count);
  return {bar.x + bar.width / 2, bar.y + (bar.height - height) * progress, bar.width / 2, height};
}

Rect Menu::get_row(std::size_t index) const {
  const double row_offset = static_cast<double>(index) - static_cast<double>(get_first_visible());
  return {box().x, top.y + row_height * row_offset, width - get_scrollbar().width, row_height};
}

Rect Menu::get_slider_track(std::size_t index) const {
  const Rect row = get_row(index);
  const double thickness = std::max(2.0, std::round(style.size / 4));
  return {row.center().x, std::round(row.center().y - thickness / 2), row.width / 2 - style.size, thickness};
}

void Menu::draw(Canvas& canvas) const {
  const auto observer = lifetime_.observe();
  const detail::ScopedTextStyle text_style(canvas, style, TextAlign::left);
  if (count_visible_rows() < size()) {
    const Rect bar = get_scrollbar();
    const Rect thumb = get_scrollbar_thumb();
    detail::fill_box(canvas, {thumb.x, bar.y, thumb.width, bar.height}, style.face, thumb.width / 2);
    detail::fill_box(canvas, thumb, style.label, thumb.width / 2);
  }
  const bool has_values = std::ranges::any_of(items_, [](const auto& item) { return item->value || item->level; });
  const std::size_t first = get_first_visible();
  for (std::size_t index = first, end = first + count_visible_rows(); index < end; ++index) {
    const std::shared_ptr<const Item> item = items_[index];
    const double level = item->level ? item->level() : 0;
    const std::string value = item->value ? item->value() : "";
    if (observer.expired()) return;

    const Rect row = get_row(index);
    const bool is_selected = index == selected_;
    const Color color = is_selected ? style.panel.with_alpha(1) : style.text;
    if (is_selected) detail::fill_box(canvas, row, style.accent, row_height / 5);
    if (item->level) {
      const Rect track = get_slider_track(index);
      const double filled_width = track.width * std::clamp(level, 0.0, 1.0);
      detail::fill_box(canvas, track, color.with_alpha(0.3));
      detail::fill_box(canvas, {track.x, track.y, filled_width, track.height}, color);
      canvas.fill_circle({track.x + filled_width, track.center().y}, style.size * 0.35);
    }
    const double y = row.center().y + style.size * 0.05;
    const double margin = style.size * 0.7;
    canvas.set_fill_style(color);
    canvas.set_text_align(has_values ? TextAlign::left : TextAlign::center);
    // A long label is condensed so that it ends before the slider or the value.
    const double value_width = item->value ? std::min(canvas.measure_text(value).width, row.width * 0.62) + margin : 0;
    const double label_right = item->level ? get_slider_track(index).x - margin : row.right() - margin - value_width;
    canvas.fill_text(item->label, has_values ? row.x + margin : row.center().x, y, label_right - row.x - margin);
    canvas.set_text_align(TextAlign::right);
    if (item->value) canvas.fill_text(value, row.right() - margin, y, row.width * 0.62);
  }
}

}  // namespace lutin
