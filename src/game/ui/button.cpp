#include <cmath>
#include <utility>

#include "game/ui/widget_helpers.hpp"

namespace lutin {

using Kind = InputEvent::Kind;

bool Button::update(const Input& input) {
  bool is_clicked = false;
  detail::for_each_event_with_pointer(input, [&](const InputEvent& event, Vec2 pointer) {
    if (event.button != Mouse::left) return;
    if (event.kind == Kind::mouse_press) is_pressed_ = box.contains(pointer);
    if (event.kind == Kind::mouse_release) is_clicked |= std::exchange(is_pressed_, false) && box.contains(pointer);
  });
  is_pressed_ &= input.held(Mouse::left);
  is_hovered_ = box.contains(input.pointer());
  return is_clicked;
}

void Button::draw(Canvas& canvas, const WidgetStyle& style) const {
  const double press_offset = is_pressed_ && is_hovered_ ? 1 : 0;
  const Color face = is_hovered_ ? style.hovered : style.face;
  const double radius = box.height / 6;
  const detail::ScopedTextStyle text_style(canvas, style, TextAlign::center);
  detail::fill_box(canvas, box, lerp(face, style.panel, 0.55), radius);
  detail::fill_box(canvas, {box.x, box.y + 2 * press_offset, box.width, box.height - 2}, face, radius);
  canvas.set_fill_style(style.text);
  canvas.fill_text(label, box.center().x, std::round(box.center().y) + press_offset, box.width - 4);
}

}  // namespace lutin
