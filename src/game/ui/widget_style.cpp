#include "lutin/widget_style.hpp"

#include "lutin/canvas.hpp"
#include "lutin/value.hpp"

namespace lutin {

const WidgetStyle& WidgetStyle::get_default() {
  static const WidgetStyle style;
  return style;
}

void WidgetStyle::apply_font(Canvas& canvas, double scale) const {
  static thread_local std::string font;  // So that drawing allocates nothing.
  canvas.set_font(font.assign(bold ? "bold " : "").append(to_fixed(size * scale, 1)).append("px ").append(family));
}

}  // namespace lutin
