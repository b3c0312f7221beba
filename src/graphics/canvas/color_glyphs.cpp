#include "graphics/canvas/color_glyphs.hpp"

#include "lutin/canvas.hpp"

namespace lutin::detail {
namespace {

/// Draws nodes on a canvas that covers `box` of the scaled glyph. Between calls, the canvas's transform maps the scaled
/// glyph's pixels to its own.
class ColorGlyphLayer {
 public:
  ColorGlyphLayer(double scale, const IntRect& box, Color text_color)
      : scale_(scale), text_color_(text_color), canvas_(box.size()) {
    canvas_.translate(-box.left, -box.top);
  }

  /// Only the pixels of `visible` are drawn.
  void draw_node(const ColorNode& node, IntRect visible) {
    if (node.bounds.empty()) return;
    const Transform scaling = Transform::scaling({scale_, scale_});
    visible = visible.intersect_rounded_out(scaling.bounds(node.bounds.rect()));
    if (visible.empty()) return;
    canvas_.save();
    if (node.clip) {
      Path clip;
      clip.add_path(*node.clip, scaling);
      canvas_.clip(clip);
    }
    if (node.fill) {
      draw_fill(*node.fill, visible);
    } else if (node.blend) {
      ColorGlyphLayer group(scale_, visible, text_color_);
      group.draw_node(node.children[0], visible);
      group.canvas_.set_global_composite_operation(*node.blend);
      group.draw_image(rasterize_color_glyph(node.children[1], scale_, visible, text_color_), visible);
      draw_image(group.take_snapshot(), visible);
    } else {
      for (const ColorNode& child : node.children) draw_node(child, visible);
    }
    canvas_.restore();
  }

  [[nodiscard]] Image take_snapshot() const { return canvas_.snapshot(); }

 private:
  void draw_image(const Image& image, const IntRect& box) { canvas_.draw_image(image, box.left, box.top); }

  void draw_fill(const ColorFill& fill, const IntRect& box) {
    if (fill.type == ColorFill::Type::solid) {
      canvas_.set_fill_style(fill.evaluate_color({}, text_color_));
      return canvas_.fill_rect(box.rect());
    }
    ImageData pixels(box.size());
    for (int y = 0; y < box.height(); ++y) {
      for (int x = 0; x < box.width(); ++x)
        pixels.at(x, y) = fill.evaluate_color(Vec2(box.left + x + 0.5, box.top + y + 0.5) / scale_, text_color_);
    }
    draw_image(Image(pixels), box);
  }

  double scale_;
  Color text_color_;
  Canvas canvas_;
};

}  // namespace

Image rasterize_color_glyph(const ColorNode& root, double scale, const IntRect& box, Color text_color) {
  ColorGlyphLayer layer(scale, box, text_color);
  layer.draw_node(root, box);
  return layer.take_snapshot();
}

}  // namespace lutin::detail
