// The Canvas members that select fonts, and draw and measure text.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/finite.hpp"
#include "graphics/canvas/color_glyphs.hpp"
#include "graphics/canvas/painter.hpp"
#include "graphics/text/text_context.hpp"
#include "lutin/canvas.hpp"

namespace lutin {
namespace {

using detail::GlyphDrawList;
using detail::Line;
using detail::Painter;
using detail::TextContext;
using detail::TextShaper;

/// The context belongs to the thread, so its caches stay warm across short-lived canvases. A canvas keeps no reference
/// to it between calls, and so may move between threads.
TextContext& get_thread_context() {
  thread_local TextContext context;
  return context;
}

const detail::TextOptions& get_options(const Painter& painter) { return painter.state().text.options; }
detail::TextOptions& get_mutable_options(Painter& painter) { return painter.get_mutable_state().text.options; }

/// As in CSS, the `font` shorthand also sets the stretch and the caps variant.
void apply_font(Painter& painter, std::shared_ptr<const detail::FontRequest> font) {
  if (!font) return;
  detail::TextStyle& style = painter.get_mutable_state().text;
  style.options.stretch = font->stretch;
  style.options.caps = font->caps;
  style.font = std::move(font);
}

/// Returns the offset from the anchor point to the left end of the alphabetic baseline of a line of `width`.
Vec2 get_anchor_offset(const detail::TextStyle& style, const TextShaper& shaper, double width) {
  const TextAlign right_alignment = shaper.right_to_left() ? TextAlign::start : TextAlign::end;
  double anchor_fraction = style.align == TextAlign::center ? 0.5 : 0;
  if (style.align == TextAlign::right || style.align == right_alignment) anchor_fraction = 1;
  return {-anchor_fraction * width, shaper.metrics().get_baseline_height(style.baseline)};
}

double get_line_height(const Wrap& wrap, const TextShaper& shaper) {
  return wrap.line_height > 0 && detail::all_finite(wrap.line_height) ? wrap.line_height : shaper.metrics().line_height;
}

/// Draws text lines. `for_each_line(add)` must call `add(line, position, x_scale)` for each line.
template <class ForEachLine>
class LineDrawable final : detail::TextDrawable {
 public:
  LineDrawable(TextContext& context, Painter& painter, const Transform& user_transform, const TextShaper& shaper,
               bool is_stroked, ForEachLine for_each_line)
      : context_(context),
        painter_(painter),
        user_transform_(user_transform),
        shaper_(shaper),
        is_stroked_(is_stroked),
        for_each_line_(for_each_line) {}

  /// As in Chromium, `x_scale` scales the stroke and the paint as well as the glyphs.
  void draw(double x_scale = 1) const {
    painter_.draw_text(*this, user_transform_.after({0, 0, x_scale, 1}), is_stroked_);
  }

 private:
  [[nodiscard]] const GlyphDrawList& set(const detail::IntRect& seen, Vec2 shift) const override {
    const detail::State& state = painter_.state();
    const bool is_solid_fill = !is_stroked_ && state.fill.is_color();
    GlyphDrawList& draw_list = context_.draw_list();
    draw_list.reset({.seen = seen,
                     .color = is_solid_fill ? std::optional(state.fill.color) : std::nullopt,
                     .on_whole_pixels = painter_.pixel_art(),
                     .rasterize_color_glyph = detail::rasterize_color_glyph});
    for_each_line_([&](const Line& line, Vec2 position, double x_scale) {
      const Vec2 origin = position + get_anchor_offset(state.text, shaper_, line.width * x_scale);
      draw_list.add(
          shaper_, line,
          Transform::translation(shift) * painter_.device_transform(user_transform_.after({origin, {x_scale, 1}})));
    });
    return draw_list;
  }

  TextContext& context_;
  Painter& painter_;
  const Transform& user_transform_;
  const TextShaper& shaper_;
  bool is_stroked_;
  ForEachLine for_each_line_;
};

}  // namespace

void Canvas::set_font(std::string_view css) { apply_font(*painter_, get_thread_context().find_font(css)); }

void Canvas::set_font(const Font& font, double size) {
  if (size >= 0 && detail::all_finite(size))
    apply_font(*painter_, get_thread_context().find_font(font.face_list(), size));
}

std::string Canvas::font() const {
  return serialize(detail::get_font_request(painter_->state().text.font), font_variant_caps());
}

void Canvas::add_font(std::string_view family, const Font& font) {
  const detail::FaceList& faces = *font.face_list();
  const std::string& first_family = faces.front()->family();
  // The newest of equal matches is used, so the first face is added last.
  for (const detail::SharedFace& face : std::views::reverse(faces)) {
    if (family == first_family) {
      fonts_ = detail::FontSet::add_face(fonts_, face->family(), face);
    } else if (face->family() == first_family) {
      fonts_ = detail::FontSet::add_face(fonts_, family, face);
    }
  }
}

void Canvas::set_text_align(TextAlign align) { painter_->get_mutable_state().text.align = align; }
TextAlign Canvas::text_align() const { return painter_->state().text.align; }

void Canvas::set_text_baseline(TextBaseline baseline) { painter_->get_mutable_state().text.baseline = baseline; }
TextBaseline Canvas::text_baseline() const { return painter_->state().text.baseline; }

void Canvas::set_direction(Direction direction) { get_mutable_options(*painter_).direction = direction; }
Direction Canvas::direction() const { return get_options(*painter_).direction; }

void Canvas::set_lang(std::string_view tag) {
  get_mutable_options(*painter_).language = get_thread_context().find_language(tag);
}
std::string Canvas::lang() const {
  const auto& language = get_options(*painter_).language;
  return language ? language->tag : "inherit";
}

void Canvas::set_letter_spacing(std::string_view css) {
  if (const auto spacing = detail::parse_spacing(css)) get_mutable_options(*painter_).letter_spacing = *spacing;
}
std::string Canvas::letter_spacing() const { return serialize(get_options(*painter_).letter_spacing); }

void Canvas::set_word_spacing(std::string_view css) {
  if (const auto spacing = detail::parse_spacing(css)) get_mutable_options(*painter_).word_spacing = *spacing;
}
std::string Canvas::word_spacing() const { return serialize(get_options(*painter_).word_spacing); }

void Canvas::set_font_kerning(FontKerning kerning) { get_mutable_options(*painter_).kerning = kerning; }
FontKerning Canvas::font_kerning() const { return get_options(*painter_).kerning; }

void Canvas::set_font_stretch(FontStretch stretch) { get_mutable_options(*painter_).stretch = stretch; }
FontStretch Canvas::font_stretch() const { return get_options(*painter_).stretch; }

void Canvas::set_font_variant_caps(FontVariantCaps caps) { get_mutable_options(*painter_).caps = caps; }
FontVariantCaps Canvas::font_variant_caps() const { return get_options(*painter_).caps; }

void Canvas::set_text_rendering(TextRendering rendering) { get_mutable_options(*painter_).rendering = rendering; }
TextRendering Canvas::text_rendering() const { return get_options(*painter_).rendering; }

void Canvas::draw_text(std::string_view text, Vec2 position, std::optional<double> max_width, bool is_stroked) {
  if (text.empty() || !detail::all_finite(position.x, position.y, max_width.value_or(1)) || max_width.value_or(1) <= 0)
    return;
  TextContext& context = get_thread_context();
  TextShaper& shaper = context.get_shaper(painter_->state().text, fonts_);
  const Line line = shaper.shape(text);
  const double x_scale = max_width && line.width > *max_width ? *max_width / line.width : 1;
  LineDrawable(context, *painter_, transform_, shaper, is_stroked, [&](const auto& add) {
    add(line, position, x_scale);
  }).draw(x_scale);
}

void Canvas::draw_paragraph(std::string_view text, Vec2 position, const Wrap& wrap, bool is_stroked) {
  if (text.empty() || !detail::all_finite(position.x, position.y)) return;
  TextContext& context = get_thread_context();
  TextShaper& shaper = context.get_shaper(painter_->state().text, fonts_);
  const std::span<const std::string_view> lines = context.line_breaker().break_lines(shaper, text, wrap.width);
  LineDrawable(context, *painter_, transform_, shaper, is_stroked, [&](const auto& add) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      add(context.line_breaker().shape_line(shaper, lines[i]), position + Vec2(0, i) * get_line_height(wrap, shaper),
          1);
    }
  }).draw();
}

void Canvas::fill_text(std::string_view text, double x, double y, std::optional<double> max_width) {
  draw_text(text, {x, y}, max_width, false);
}
void Canvas::stroke_text(std::string_view text, double x, double y, std::optional<double> max_width) {
  draw_text(text, {x, y}, max_width, true);
}

void Canvas::fill_paragraph(std::string_view text, Vec2 position, const Wrap& wrap) {
  draw_paragraph(text, position, wrap, false);
}
void Canvas::stroke_paragraph(std::string_view text, Vec2 position, const Wrap& wrap) {
  draw_paragraph(text, position, wrap, true);
}

TextMetrics Canvas::measure_text(std::string_view text) const {
  const detail::TextStyle& style = painter_->state().text;
  TextContext& context = get_thread_context();
  TextShaper& shaper = context.get_shaper(style, fonts_);
  const Line line = shaper.shape(text);
  const Vec2 offset = get_anchor_offset(style, shaper, line.width);
  const Rect ink = compute_ink_bounds(context.strikes(), shaper, line).moved(offset);
  const detail::FontMetrics& font = shaper.metrics();
  // Subtracting from 0 avoids a negative zero.
  return {.width = line.width,
          .actual_bounding_box_left = 0 - ink.x,
          .actual_bounding_box_right = ink.right(),
          .actual_bounding_box_ascent = 0 - ink.y,
          .actual_bounding_box_descent = ink.bottom(),
          .font_bounding_box_ascent = font.ascent - offset.y,
          .font_bounding_box_descent = font.descent + offset.y,
          .em_height_ascent = font.em_ascent - offset.y,
          .em_height_descent = font.em_descent + offset.y,
          .hanging_baseline = font.hanging - offset.y,
          .alphabetic_baseline = 0 - offset.y,
          .ideographic_baseline = font.ideographic - offset.y};
}

Vec2 Canvas::measure_paragraph(std::string_view text, const Wrap& wrap) const {
  TextContext& context = get_thread_context();
  TextShaper& shaper = context.get_shaper(painter_->state().text, fonts_);
  Vec2 size;
  for (const std::string_view line : context.line_breaker().break_lines(shaper, text, wrap.width)) {
    size = {std::max(size.x, context.line_breaker().shape_line(shaper, line).width),
            size.y + get_line_height(wrap, shaper)};
  }
  return size;
}

std::vector<std::string> Canvas::wrap_text(std::string_view text, double width) const {
  TextContext& context = get_thread_context();
  const auto lines =
      context.line_breaker().break_lines(context.get_shaper(painter_->state().text, fonts_), text, width);
  return {lines.begin(), lines.end()};
}

}  // namespace lutin
