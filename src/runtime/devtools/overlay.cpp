#include "runtime/devtools/overlay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lutin/canvas.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

constexpr double panel_width = 184;
constexpr double margin = 8;
constexpr double line_height = 15;
constexpr double row_height = 23;
constexpr double widget_width = 80;
constexpr int cpu_row_count = 5;
constexpr int gpu_row_count = 3;

const WidgetStyle& get_style() {
  static const WidgetStyle style{.size = 12};
  return style;
}

/// Rows of a name on the left and a value on the right.
class Table {
 public:
  Table(Canvas& canvas, const Rect& area) : canvas_(canvas), area_(area) {}

  void draw_name(std::string_view text, double y) {
    canvas_.set_text_align(TextAlign::left);
    canvas_.set_fill_style(get_style().label);
    canvas_.fill_text(text, area_.x, y, area_.width - widget_width - 4);
  }

  template <class... Arguments>
  void draw_row(std::string_view title, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const double y = area_.y + line_height / 2;
    area_.y += line_height;
    draw_name(title, y);
    std::array<char, 128> text;
    const auto written = fmt::format_to_n(text.data(), text.size(), format, std::forward<Arguments>(arguments)...);
    canvas_.set_text_align(TextAlign::right);
    canvas_.set_fill_style(get_style().text);
    canvas_.fill_text({text.data(), written.out}, area_.right(), y, widget_width);
  }

  void draw_row(const NamedValue& watch) {
    if (watch.value.kind() == Value::Kind::number) return draw_row(watch.name, "{:.2f}", watch.value.number());
    if (watch.value.kind() == Value::Kind::text) return draw_row(watch.name, "{:.24}", watch.value.text());
    draw_row(watch.name, "{}", watch.value.to_string());
  }

  void add_gap() { area_.y += margin; }

 private:
  Canvas& canvas_;
  Rect area_;
};

/// The value that a click selects after `current`, for a boolean or a choice.
std::string get_next_choice(const TunableSlot& slot, const std::string& current) {
  if (slot.choices.empty()) return current == "true" ? "false" : "true";
  const auto index = static_cast<std::size_t>(std::ranges::find(slot.choices, current) - slot.choices.begin());
  return slot.choices[(index + 1) % slot.choices.size()];
}

}  // namespace

Overlay::Row Overlay::make_row(const std::shared_ptr<TunableSlot>& slot) {
  const Value& value = slot->value;
  if (value.kind() == Value::Kind::boolean || !slot->choices.empty())
    return {slot, value, Button(format_tunable_value(*slot, value), {})};
  if (value.kind() == Value::Kind::text) return {slot, value, TextField({}, {}, value.text())};
  NumberField field({}, {}, value.number(), slot->min, slot->max);
  if (value.kind() == Value::Kind::number && slot->max - slot->min <= 20) field.step = 0.1;
  return {slot, value, field};
}

void Overlay::update_layout(const OverlayContent& content) {
  const Size window = content.window_size;
  const auto slots = content.tunables.all();
  if (!std::ranges::equal(slots, rows_, {}, {}, &Row::slot)) {
    rows_.clear();
    for (const auto& slot : slots) rows_.push_back(make_row(slot));
  }
  const auto watch_count = static_cast<double>(content.watches.all().size());
  const int timing_row_count = cpu_row_count + (content.timings.gpu ? gpu_row_count : 0);
  const double table_height = (timing_row_count + watch_count) * line_height + (watch_count > 0 ? 2 : 1) * margin;
  const double height = table_height + margin + static_cast<double>(rows_.size()) * row_height + line_height + margin;
  scroll_offset_ = std::clamp(scroll_offset_, 0.0, std::max(0.0, height + 2 * margin - window.height));
  panel_ = {std::max(0.0, window.width - panel_width - margin), margin - scroll_offset_, panel_width, height};

  Rect box(panel_.right() - margin - widget_width, panel_.y + margin + table_height, widget_width, row_height - 3);
  for (Row& row : rows_) {
    if (row.displayed_value != row.slot->value && !is_editing()) row = make_row(row.slot);
    std::visit([&](auto& widget) { widget.box = box; }, row.widget);
    box.y += row_height;
  }
}

bool Overlay::is_editing() const {
  return std::ranges::any_of(rows_, [](const Row& row) {
    const auto* number = std::get_if<NumberField>(&row.widget);
    const auto* text = std::get_if<TextField>(&row.widget);
    return (number != nullptr && number->focused()) || (text != nullptr && text->focused());
  });
}

void Overlay::update_row(Row& row) {
  if (!std::visit([&](auto& widget) { return widget.update(input_); }, row.widget)) return;
  const TunableSlot& slot = *row.slot;
  std::string text;
  if (auto* button = std::get_if<Button>(&row.widget)) {
    text = button->label = get_next_choice(slot, button->label);
  } else if (auto* number = std::get_if<NumberField>(&row.widget)) {
    const bool is_integer = slot.value.kind() == Value::Kind::integer;
    if (is_integer) number->value = std::round(std::clamp(number->value, -0x1p53, 0x1p53));
    text = is_integer ? to_fixed(number->value) : Value(number->value).to_string();
  } else {
    text = std::get<TextField>(row.widget).text;
  }
  assignments_.push_back({slot.name, text});
}

bool Overlay::handle_event(const InputEvent& event, const OverlayContent& content) {
  const bool had_focus = is_editing();
  update_layout(content);
  input_.next_tick();
  input_.apply(event);
  for (Row& row : rows_) update_row(row);
  const bool is_hovered = panel_.contains(input_.pointer());
  switch (event.kind) {
    case Kind::wheel: scroll_offset_ += is_hovered ? event.value.y * row_height : 0; return is_hovered;
    case Kind::mouse_press: return is_hovered;
    case Kind::key_press:
    case Kind::key_repeat:
    case Kind::text:
    case Kind::compose: return had_focus;
    default: return false;  // The game receives every release, so that no key stays held.
  }
}

void Overlay::draw(Canvas& canvas, const OverlayContent& content) {
  const Timings& timings = content.timings;
  update_layout(content);
  canvas.set_fill_style(Color(12, 14, 22, 208));
  canvas.fill_rect(panel_);
  get_style().apply_font(canvas);
  canvas.set_text_baseline(TextBaseline::middle);

  Table table(canvas, panel_.inset(margin));
  table.draw_row("update", "{:.2f} ms", timings.update_ms);
  table.draw_row("draw", "{:.2f} ms", timings.draw_ms);
  table.draw_row("frame rate", "{:.1f}", timings.fps);
  table.draw_row("skipped frames", "{}", timings.skipped_frame_count);
  if (timings.gpu) {
    table.draw_row("draw calls", "{}", timings.gpu->draw_calls);
    table.draw_row("uploaded", "{:.1f} kB", static_cast<double>(timings.gpu->uploaded_bytes) / 1e3);
    table.draw_row("textures", "{:.1f} MB", static_cast<double>(timings.gpu->texture_bytes) / 1e6);
  }
  table.draw_row("tick", "{}", content.tick_count);
  table.add_gap();
  for (const NamedValue& watch : content.watches.all()) table.draw_row(watch);
  for (const Row& row : rows_) {
    std::visit(
        [&](const auto& widget) {
          table.draw_name(row.slot->name, widget.box.center().y);
          widget.draw(canvas, get_style());
        },
        row.widget);
  }
  canvas.set_text_align(TextAlign::left);
  canvas.set_fill_style(content.is_frozen ? get_style().accent : get_style().label);
  canvas.fill_text(content.is_frozen ? "Frozen: F5 goes on, F6 steps" : "F3 hides, F5 freezes, F6 steps",
                   panel_.x + margin, panel_.bottom() - margin - line_height / 3, panel_width - 2 * margin);
}

}  // namespace lutin::detail
