// Canvas follows the HTML standard's 2D context, so that drawing code ports line by line. Calls are recorded into a
// display list, which the CPU or GL renderer executes when pixels are needed. Coordinates are in logical units, with y
// down, and angles are in radians, clockwise. As in the standard, a setter ignores an invalid value, and a call with a
// non-finite coordinate does nothing.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/color.hpp"
#include "lutin/effect.hpp"
#include "lutin/geometry.hpp"
#include "lutin/image.hpp"
#include "lutin/mesh.hpp"
#include "lutin/paint.hpp"
#include "lutin/path.hpp"
#include "lutin/text.hpp"

namespace lutin {

class Canvas;

namespace detail {
class Painter;
struct Style;
inline Painter& get_painter(const Canvas& canvas);
}  // namespace detail

/// Per-call transform and color options of `draw_image`.
struct ImageOptions {
  /// The point, in source pixels, that is drawn at `position` and is the origin of scaling, rotation and flipping. If
  /// unset, the top-left corner is used and a flip keeps the image in the same rectangle.
  std::optional<Vec2> pivot;
  Vec2 scale = {1, 1};
  double angle = 0;  ///< In radians, clockwise.
  bool flip_x = false;
  bool flip_y = false;
  double alpha = 1;              ///< Opacity in [0, 1]. Multiplies the global alpha.
  Color tint = {255, 255, 255};  ///< Multiplies each pixel.
  /// Blends each pixel's RGB towards this color by `flash.a`, and keeps the pixel's alpha.
  Color flash;
};

/// One instance of `draw_images`: its top-left corner and its tint.
struct Stamp {
  float x = 0;
  float y = 0;
  Color tint = {255, 255, 255};
};

/// One circle of `fill_circles`. (`x`, `y`) is its center.
struct Dot {
  float x = 0;
  float y = 0;
  float radius = 0;
  Color color;
};

/// The HTML canvas and its 2D context, with the standard's names in snake_case. An attribute `lineWidth` is read with
/// `line_width()` and written with `set_line_width()`. Use each canvas from one thread at a time.
class Canvas : public PathBuilder {
 public:
  /// Creates a transparent canvas on the CPU renderer. Throws Error if `size` is negative, or exceeds 32767 pixels on a
  /// side or 2^28 in total.
  explicit Canvas(Size size);
  Canvas(int width, int height) : Canvas(Size{width, height}) {}
  /// Internal: wraps a renderer's `painter`.
  explicit Canvas(std::unique_ptr<detail::Painter> painter);
  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  /// The logical size. In a scaled window, the backing buffer may have another resolution.
  [[nodiscard]] Size size() const;
  [[nodiscard]] int width() const { return size().width; }
  [[nodiscard]] int height() const { return size().height; }
  [[nodiscard]] Rect bounds() const { return {{}, size()}; }
  /// Sets the logical size to `size`, and resets the canvas. Throws Error for the same sizes as the constructor.
  void resize(Size size);

  // State

  /// Pushes the transform, the clip and all attributes on the state stack.
  void save();
  /// Pops the state stack. Does nothing if it is empty.
  void restore();
  /// Clears the pixels, the path and all state.
  void reset();

  // Transforms

  /// Moves the origin by (`x`, `y`) in the current user space.
  void translate(double x, double y);
  void translate(Vec2 offset) { translate(offset.x, offset.y); }
  /// Rotates user space clockwise by `angle` radians.
  void rotate(double angle);
  /// Scales the axes by `x` and `y`. A negative factor mirrors its axis.
  void scale(double x, double y);
  /// Scales both axes by `factor`.
  void scale(double factor) { scale(factor, factor); }
  /// Post-multiplies the current transform by `matrix`.
  void transform(const Transform& matrix);
  void transform(double a, double b, double c, double d, double e, double f) { transform({a, b, c, d, e, f}); }
  /// Replaces the current transform with `matrix`.
  void set_transform(const Transform& matrix);
  void set_transform(double a, double b, double c, double d, double e, double f) { set_transform({a, b, c, d, e, f}); }
  void reset_transform() { set_transform({}); }
  [[nodiscard]] Transform get_transform() const { return transform_; }

  // Paint

  /// Sets the color, gradient or pattern of fills to `paint`. The default is opaque black.
  void set_fill_style(const Paint& paint);
  [[nodiscard]] Paint fill_style() const;
  /// Sets the color, gradient or pattern of strokes to `paint`. The default is opaque black.
  void set_stroke_style(const Paint& paint);
  [[nodiscard]] Paint stroke_style() const;
  /// Returns a gradient from (`x0`, `y0`) to (`x1`, `y1`). Throws Error if an argument is not finite.
  [[nodiscard]] static Gradient create_linear_gradient(double x0, double y0, double x1, double y1);
  /// Returns a gradient from circle (`x0`, `y0`, `r0`) to circle (`x1`, `y1`, `r1`). Throws Error if a radius is
  /// negative or an argument is not finite.
  [[nodiscard]] static Gradient create_radial_gradient(double x0, double y0, double r0, double x1, double y1,
                                                       double r1);
  /// Returns a gradient that runs clockwise around (`x`, `y`) from `start_angle`. Throws Error if an argument is not
  /// finite.
  [[nodiscard]] static Gradient create_conic_gradient(double start_angle, double x, double y);
  /// Returns a pattern that tiles `image` on the axes that `repetition` selects. Throws Error if `image` is empty.
  [[nodiscard]] static Pattern create_pattern(const Image& image, Repetition repetition = Repetition::repeat);

  // Lines

  /// Sets the stroke width in user units. `width` must be > 0; the default is 1.
  void set_line_width(double width);
  [[nodiscard]] double line_width() const;
  /// Sets the shape of the ends of open subpaths and dashes. The default is `butt`.
  void set_line_cap(LineCap cap);
  [[nodiscard]] LineCap line_cap() const;
  /// Sets the shape of corners. The default is `miter`.
  void set_line_join(LineJoin join);
  [[nodiscard]] LineJoin line_join() const;
  /// A miter longer than `limit` half line widths becomes a bevel. `limit` must be > 0; the default is 10.
  void set_miter_limit(double limit);
  [[nodiscard]] double miter_limit() const;
  /// Sets alternating dash and gap `lengths`, each >= 0. An odd count is repeated, and an empty list is a solid line.
  void set_line_dash(std::span<const double> lengths);
  void set_line_dash(std::initializer_list<double> lengths) {
    set_line_dash(std::span(lengths.begin(), lengths.size()));
  }
  [[nodiscard]] std::vector<double> get_line_dash() const;
  /// Starts each subpath `offset` user units into the dash pattern.
  void set_line_dash_offset(double offset);
  [[nodiscard]] double line_dash_offset() const;

  // Compositing, shadows and filters

  /// Multiplies the opacity of later draws by `alpha`, which must be in [0, 1].
  void set_global_alpha(double alpha);
  [[nodiscard]] double global_alpha() const;
  /// Sets the Porter-Duff operator or blend mode. The default is `source_over`.
  void set_global_composite_operation(Composite operation);
  [[nodiscard]] Composite global_composite_operation() const;
  /// Sets the shadow color. A gradient or pattern is ignored. The default is transparent, which disables shadows.
  void set_shadow_color(const Paint& color);
  [[nodiscard]] Color shadow_color() const;
  /// `blur` must be >= 0, and is twice the Gaussian's standard deviation. The transform does not affect it.
  void set_shadow_blur(double blur);
  [[nodiscard]] double shadow_blur() const;
  /// Shadow offsets are in logical units. The transform does not affect them.
  void set_shadow_offset_x(double offset);
  [[nodiscard]] double shadow_offset_x() const;
  void set_shadow_offset_y(double offset);
  [[nodiscard]] double shadow_offset_y() const;
  /// Sets the filter to `css`: CSS filter functions such as "blur(2px) sepia(80%)", or "none".
  void set_filter(std::string_view css);
  [[nodiscard]] std::string filter() const;
  /// Applies the shader `effect` to each later draw. `{}` disables it.
  void set_effect(const Effect& effect);
  [[nodiscard]] Effect effect() const;
  /// Applies the shader `effect` to the whole canvas once, ignoring the transform and clip.
  void apply_effect(const Effect& effect);

  // Shapes. These calls leave the current path unchanged.

  /// Sets every pixel to `color`, ignoring the transform, clip and other state.
  void clear(Color color = {});
  /// Makes the pixels whose centers are in the rectangle transparent. Only the transform and clip apply.
  void clear_rect(double x, double y, double width, double height);
  void clear_rect(const Rect& box) { clear_rect(box.x, box.y, box.width, box.height); }
  /// Fills the rectangle with the fill style. `width` and `height` may be negative.
  void fill_rect(double x, double y, double width, double height);
  void fill_rect(const Rect& box) { fill_rect(box.x, box.y, box.width, box.height); }
  /// Strokes the rectangle's outline with the stroke style.
  void stroke_rect(double x, double y, double width, double height);
  void stroke_rect(const Rect& box) { stroke_rect(box.x, box.y, box.width, box.height); }
  /// Fills a circle. Draws nothing unless `radius` > 0.
  void fill_circle(Vec2 center, double radius);
  /// Fills each circle of `dots` in its own color, in one batch.
  void fill_circles(std::span<const Dot> dots);
  /// Strokes a closed circle, clockwise from angle 0. Draws nothing unless `radius` > 0.
  void stroke_circle(Vec2 center, double radius);
  /// Strokes the segment between `from` and `to`. Draws nothing if they are equal or not finite.
  void stroke_line(Vec2 from, Vec2 to);
  /// Fills the closed polygon with vertices `points`, by `rule`. A non-finite vertex is skipped, as by `line_to`.
  void fill_polygon(std::span<const Vec2> points, FillRule rule = FillRule::nonzero);
  void fill_polygon(std::initializer_list<Vec2> points, FillRule rule = FillRule::nonzero) {
    fill_polygon(std::span(points.begin(), points.size()), rule);
  }

  // Paths. PathBuilder declares the calls that append to the current path.

  /// Empties the current path.
  void begin_path() { clear_path(); }
  /// Fills the current path, or `path` under the current transform, by `rule`.
  void fill(FillRule rule = FillRule::nonzero);
  void fill(const Path& path, FillRule rule = FillRule::nonzero);
  /// Strokes the current path, or `path` under the current transform.
  void stroke();
  void stroke(const Path& path);
  /// Intersects the clip region with the current path, or with `path`, until the matching `restore`.
  void clip(FillRule rule = FillRule::nonzero);
  void clip(const Path& path, FillRule rule = FillRule::nonzero);
  /// Hit-tests the fill of the current path, or of `path`. (`x`, `y`) is not transformed, and an edge counts as inside.
  [[nodiscard]] bool is_point_in_path(double x, double y, FillRule rule = FillRule::nonzero) const;
  [[nodiscard]] bool is_point_in_path(const Path& path, double x, double y, FillRule rule = FillRule::nonzero) const;
  /// Hit-tests the stroke of the current path, or of `path`, with the current line attributes.
  [[nodiscard]] bool is_point_in_stroke(double x, double y) const;
  [[nodiscard]] bool is_point_in_stroke(const Path& path, double x, double y) const;

  // Images. Each call but `draw_mesh` throws Error if its image is empty.

  /// Draws `image` at its own size, with its top-left corner at (`x`, `y`).
  void draw_image(const Image& image, double x, double y);
  /// Draws `image` scaled to `width` x `height`.
  void draw_image(const Image& image, double x, double y, double width, double height);
  /// Draws the source rectangle, which is in pixels of `image`, scaled to the destination rectangle.
  void draw_image(const Image& image, double source_x, double source_y, double source_width, double source_height,
                  double x, double y, double width, double height);
  /// Draws `image`, its `source` rectangle or `sprite` at `position`, transformed and colored by `options`.
  void draw_image(const Image& image, Vec2 position) { draw_image(image, position.x, position.y); }
  void draw_image(const Image& image, Vec2 position, const ImageOptions& options);
  void draw_image(const Image& image, const Rect& source, Vec2 position, const ImageOptions& options = {});
  void draw_image(const Sprite& sprite, Vec2 position, const ImageOptions& options = {});
  /// Scales `image` to fill `destination`. A negative width or height does not flip it.
  template <class = void>  // A template loses overload ties, so `draw_image(image, {})` selects the Vec2 overload.
  void draw_image(const Image& image, const Rect& destination) {
    draw_image(image, destination.x, destination.y, destination.width, destination.height);
  }
  /// Scales `sprite` so that its untrimmed `size` fills `destination`. Its pivot is ignored.
  template <class = void>
  void draw_image(const Sprite& sprite, const Rect& destination) {
    draw_sprite_in_rect(sprite, destination);
  }
  /// Draws `image` once for each of `stamps`, in one batch.
  void draw_images(const Image& image, std::span<const Stamp> stamps);
  /// Draws a triangle for each three `indices`, textured with `image` unless it is empty. Throws Error, and draws
  /// nothing, if an index is out of range or `indices.size()` is not a multiple of 3.
  void draw_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, const Image& image = {});
  /// Selects bilinear filtering if `enabled`, and otherwise nearest-neighbor sampling.
  void set_image_smoothing_enabled(bool enabled);
  [[nodiscard]] bool image_smoothing_enabled() const;
  /// Stores `quality`, which does not affect rendering.
  void set_image_smoothing_quality(SmoothingQuality quality);
  [[nodiscard]] SmoothingQuality image_smoothing_quality() const;

  // Text, in UTF-8

  /// Sets the font from the CSS shorthand `css`, such as "bold 16px Inter, sans-serif".
  void set_font(std::string_view css);
  /// Sets the font to `font` at `size` pixels.
  void set_font(const Font& font, double size);
  [[nodiscard]] std::string font() const;
  /// Registers `font` for this canvas's CSS fonts, under its own family name or `family`. `reset` keeps it.
  void add_font(const Font& font) { add_font(font.family(), font); }
  void add_font(std::string_view family, const Font& font);
  /// Sets the horizontal anchor of text relative to its position.
  void set_text_align(TextAlign align);
  [[nodiscard]] TextAlign text_align() const;
  /// Sets the vertical anchor of text relative to its position.
  void set_text_baseline(TextBaseline baseline);
  [[nodiscard]] TextBaseline text_baseline() const;
  /// Sets the base direction of bidirectional text.
  void set_direction(Direction direction);
  [[nodiscard]] Direction direction() const;
  /// Sets the language `tag` for shaping, such as "ja", or "inherit" for none.
  void set_lang(std::string_view tag);
  [[nodiscard]] std::string lang() const;
  /// Sets the extra letter or word spacing to the CSS length `css`, such as "0.1em".
  void set_letter_spacing(std::string_view css);
  [[nodiscard]] std::string letter_spacing() const;
  void set_word_spacing(std::string_view css);
  [[nodiscard]] std::string word_spacing() const;
  /// The next four attributes correspond to the CSS properties of the same names.
  void set_font_kerning(FontKerning kerning);
  [[nodiscard]] FontKerning font_kerning() const;
  void set_font_stretch(FontStretch stretch);
  [[nodiscard]] FontStretch font_stretch() const;
  void set_font_variant_caps(FontVariantCaps caps);
  [[nodiscard]] FontVariantCaps font_variant_caps() const;
  void set_text_rendering(TextRendering rendering);
  [[nodiscard]] TextRendering text_rendering() const;
  /// Draws one line of `text`, condensed if it is wider than `max_width`.
  void fill_text(std::string_view text, double x, double y, std::optional<double> max_width = {});
  void fill_text(std::string_view text, Vec2 position) { fill_text(text, position.x, position.y); }
  void stroke_text(std::string_view text, double x, double y, std::optional<double> max_width = {});
  void stroke_text(std::string_view text, Vec2 position) { stroke_text(text, position.x, position.y); }
  /// Returns the metrics of `text` as one line in the current font.
  [[nodiscard]] TextMetrics measure_text(std::string_view text) const;
  /// Draws `text` in lines, broken at newlines and by Unicode's rules as `wrap` specifies. The first line is positioned
  /// as by `fill_text`.
  void fill_paragraph(std::string_view text, Vec2 position, const Wrap& wrap = {});
  void stroke_paragraph(std::string_view text, Vec2 position, const Wrap& wrap = {});
  /// Returns the width of the longest line and the total height.
  [[nodiscard]] Vec2 measure_paragraph(std::string_view text, const Wrap& wrap = {}) const;
  /// Returns the lines of `text` when it is wrapped at `width`.
  [[nodiscard]] std::vector<std::string> wrap_text(std::string_view text, double width) const;

  // Pixels

  /// Returns transparent pixels. The signs of `width` and `height` are ignored. Throws Error if either is 0 or exceeds
  /// the image size limit.
  [[nodiscard]] static ImageData create_image_data(int width, int height);
  /// Reads a rectangle of pixels; those outside the canvas are transparent. Throws Error as `create_image_data` does.
  [[nodiscard]] ImageData get_image_data(int x, int y, int width, int height) const;
  /// Replaces pixels with `data`, or with its dirty rectangle, offset by (`x`, `y`). All state is ignored.
  void put_image_data(const ImageData& data, int x, int y);
  void put_image_data(const ImageData& data, int x, int y, int dirty_x, int dirty_y, int dirty_width, int dirty_height);
  /// Returns the current pixels, copy-on-write: later draws do not change the result.
  [[nodiscard]] Image snapshot() const;
  /// Lets a canvas be drawn or used as a pattern. Unlike `snapshot`, it does not read pixels back from the GPU.
  operator Image() const;
  /// Writes the canvas to the PNG file `path`. Throws Error on failure.
  void save_png(std::string_view path) const { snapshot().save_png(path); }
  /// Renders the recorded draws. Reading pixels flushes implicitly, so only timing code needs this.
  void flush() const;

 private:
  friend detail::Painter& detail::get_painter(const Canvas& canvas);

  [[nodiscard]] static detail::Style to_style(const Paint& paint);
  [[nodiscard]] static Paint to_paint(const detail::Style& style);
  void draw_sprite_in_rect(const Sprite& sprite, const Rect& destination);
  void draw_text(std::string_view text, Vec2 position, std::optional<double> max_width, bool is_stroked);
  void draw_paragraph(std::string_view text, Vec2 position, const Wrap& wrap, bool is_stroked);

  std::unique_ptr<detail::Painter> painter_;
  std::shared_ptr<const detail::FontSet> fonts_;
};

inline detail::Painter& detail::get_painter(const Canvas& canvas) { return *canvas.painter_; }

}  // namespace lutin
