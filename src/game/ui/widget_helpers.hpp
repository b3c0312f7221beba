// Input and drawing helpers for the widgets.
#pragma once

#include "lutin/canvas.hpp"
#include "lutin/input.hpp"
#include "lutin/scoped_canvas_state.hpp"
#include "lutin/value.hpp"
#include "lutin/widgets.hpp"

namespace lutin::detail {

/// Calls `visit(event, pointer)` for each event of the tick, where `pointer` is the pointer position at that event.
template <class Visit>
void for_each_event_with_pointer(const Input& input, Visit visit) {
  Vec2 pointer = input.previous_pointer();
  for (const InputEvent& event : input.events()) {
    if (event.kind == InputEvent::Kind::move) pointer = event.value;
    visit(event, pointer);
  }
}

inline void fill_box(Canvas& canvas, const Rect& box, Color color, double radius = 0) {
  canvas.set_fill_style(color);
  if (radius == 0) return canvas.fill_rect(box);
  static thread_local Path path;  // The current path of `canvas` must be preserved.
  path.clear();
  path.round_rect(box, radius);
  canvas.fill(path);
}

/// Sets the font and alignment of `canvas`, and restores its state at the end of the scope.
class ScopedTextStyle {
 public:
  ScopedTextStyle(Canvas& canvas, const WidgetStyle& style, TextAlign align, double scale = 1) : state_(canvas) {
    style.apply_font(canvas, scale);
    canvas.set_text_align(align);
    canvas.set_text_baseline(TextBaseline::middle);
  }

 private:
  ScopedCanvasState state_;
};

}  // namespace lutin::detail
