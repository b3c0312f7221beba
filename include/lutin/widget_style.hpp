#pragma once

#include <string>

#include "lutin/color.hpp"

namespace lutin {

class Canvas;

/// The font and colors of buttons, fields and menus.
struct WidgetStyle {
  double size = 13;  ///< The font size in pixels. All dimensions of a menu are proportional to it.
  bool bold = false;
  std::string family = "sans-serif";  ///< A CSS font family.
  Color text = {236, 239, 244};
  Color label = {170, 178, 192};
  Color face = {62, 70, 88};
  Color hovered = {82, 93, 116};
  Color accent = {92, 160, 255};
  Color panel = {18, 20, 27};  ///< The background of menus and fields.

  /// The default-constructed style.
  [[nodiscard]] static const WidgetStyle& get_default();
  /// The default style with a larger, bold font and a slightly translucent panel.
  [[nodiscard]] static WidgetStyle for_menus() { return {.size = 20, .bold = true, .panel = {18, 20, 27, 235}}; }

  /// Sets the font of `canvas` to this style's, with a size of `scale * size`.
  void apply_font(Canvas& canvas, double scale = 1) const;
};

}  // namespace lutin
