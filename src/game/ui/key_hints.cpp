#include <algorithm>
#include <cmath>

#include "game/ui/widget_helpers.hpp"

namespace lutin {

void draw_key_hints(Canvas& canvas, std::span<const KeyHint> hints, const Rect& box, const WidgetStyle& style) {
  const detail::ScopedTextStyle text_style(canvas, style, TextAlign::left);
  const double em = canvas.measure_text("M").width;
  const double padding = std::round(em * 0.4);
  const double gap = std::round(em * 1.1);
  const double keycap_height = std::round(em * 1.5);
  const auto measure_keycap = [&](const KeyHint& hint) {
    return std::ceil(canvas.measure_text(hint.key).width) + 2 * padding;
  };
  const auto measure_hint = [&](const KeyHint& hint) {
    return measure_keycap(hint) + padding + std::ceil(canvas.measure_text(hint.description).width);
  };

  double total_width = -gap;
  for (const KeyHint& hint : hints) total_width += measure_hint(hint) + gap;
  const double scale = std::min(1.0, box.width / (total_width + gap));
  canvas.translate(std::round(box.center().x - total_width * scale / 2), std::round(box.center().y));
  canvas.scale(scale, scale);
  for (const KeyHint& hint : hints) {
    const Rect keycap(0, -std::floor(keycap_height / 2), measure_keycap(hint), keycap_height);
    detail::fill_box(canvas, keycap, hint.highlighted ? style.accent : style.hovered, 3);
    canvas.set_fill_style(hint.highlighted ? style.panel : style.text);
    canvas.fill_text(hint.key, padding, 1);
    canvas.set_fill_style(hint.highlighted ? style.accent : style.text);
    canvas.fill_text(hint.description, keycap.width + padding, 1);
    canvas.translate(measure_hint(hint) + gap, 0);
  }
}

}  // namespace lutin
