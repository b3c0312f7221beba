#include <cairo.h>

#include <memory>

#include "cpu/backend.hpp"
#include "lutin/math.hpp"

namespace bench {
namespace {

using lutin::tau;

class CairoPainter {
 public:
  CairoPainter(const Scene& scene, int /*thread_count*/)
      : scene_(scene),
        target_(make_surface(scene.workload.canvas)),
        context_(cairo_create(target_.get()), cairo_destroy) {
    for (const lutin::ImageData& data : scene.images) {
      cairo_surface_t* image = images_.emplace_back(make_surface(data.size())).get();
      write_argb(data, cairo_image_surface_get_data(image), cairo_image_surface_get_stride(image));
      cairo_surface_mark_dirty(image);
    }
  }

  void draw() {
    cairo_t* context = context_.get();
    const Workload& workload = scene_.workload;
    set_color(background_color, 1);
    cairo_paint(context);
    cairo_save(context);
    if (workload.state == State::lighter) cairo_set_operator(context, CAIRO_OPERATOR_ADD);
    if (workload.state == State::multiply) cairo_set_operator(context, CAIRO_OPERATOR_MULTIPLY);
    if (workload.state == State::clip) {
      cairo_arc(context, workload.canvas.width / 2.0, workload.canvas.height / 2.0, workload.canvas.width / 3.0, 0,
                tau);
      cairo_clip(context);
    }
    cairo_scale(context, workload.zoom, workload.zoom);
    for (std::size_t i = 0; i < scene_.items.size(); ++i)
      draw_item(context, i, workload.size, workload.state == State::half_alpha ? 0.5 : 1);
    cairo_restore(context);
    cairo_surface_flush(target_.get());
  }

  [[nodiscard]] lutin::ImageData read_pixels() const {
    return read_argb(scene_.workload.canvas, cairo_image_surface_get_data(target_.get()),
                     cairo_image_surface_get_stride(target_.get()));
  }

 private:
  using Surface = std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)>;

  static Surface make_surface(lutin::Size size) {
    return {cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height), cairo_surface_destroy};
  }

  void set_color(lutin::Color color, double alpha) {
    cairo_set_source_rgba(context_.get(), color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0 * alpha);
  }

  static void build_path(cairo_t* context, const Curve& curve) {
    cairo_move_to(context, curve[0][0], curve[0][1]);
    for (std::size_t i = 1; i < curve.size(); i += 3)
      cairo_curve_to(context, curve[i][0], curve[i][1], curve[i + 1][0], curve[i + 1][1], curve[i + 2][0],
                     curve[i + 2][1]);
    cairo_close_path(context);
  }

  static void fill_gradient(cairo_t* context, const Item& item, double size, double alpha) {
    cairo_pattern_t* gradient = cairo_pattern_create_linear(item.x, item.y, item.x + size, item.y + size);
    const std::array stops = get_gradient_colors(item.color);
    for (int i = 0; i < 3; ++i)
      cairo_pattern_add_color_stop_rgba(gradient, i / 2.0, stops[i].r / 255.0, stops[i].g / 255.0, stops[i].b / 255.0,
                                        alpha);
    cairo_set_source(context, gradient);
    cairo_pattern_destroy(gradient);
    const double r = corner_radius;
    cairo_arc(context, item.x + size - r, item.y + size - r, r, 0, tau / 4);
    cairo_arc(context, item.x + r, item.y + size - r, r, tau / 4, tau / 2);
    cairo_arc(context, item.x + r, item.y + r, r, tau / 2, tau * 3 / 4);
    cairo_arc(context, item.x + size - r, item.y + r, r, tau * 3 / 4, tau);
    cairo_fill(context);
  }

  void draw_item(cairo_t* context, std::size_t index, double size, double alpha) {
    const Item& item = scene_.items[index];
    cairo_surface_t* image = images_[item.image].get();
    switch (scene_.workload.kind) {
      case Kind::sprites:
      case Kind::layers:
        cairo_set_source_surface(context, image, item.x, item.y);
        return cairo_paint_with_alpha(context, alpha);
      case Kind::rotated_sprites:
        cairo_translate(context, item.x, item.y);
        cairo_rotate(context, item.a);
        cairo_scale(context, item.b, item.b);
        cairo_set_source_surface(context, image, -size / 2, -size / 2);
        cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_BILINEAR);
        cairo_paint_with_alpha(context, alpha);
        return cairo_identity_matrix(context);
      case Kind::tiles:
        cairo_set_source_surface(context, image, item.x - item.a, item.y - item.b);
        cairo_rectangle(context, item.x, item.y, size, size);
        return cairo_fill(context);
      case Kind::dots:
      case Kind::discs:
        set_color(item.color, alpha);
        cairo_arc(context, item.x, item.y, size / 2, 0, tau);
        return cairo_fill(context);
      case Kind::rects:
        set_color(item.color, alpha);
        cairo_rectangle(context, item.x, item.y, item.a, item.b);
        return cairo_fill(context);
      case Kind::fills:
        set_color(item.color, alpha);
        build_path(context, scene_.curves[index]);
        return cairo_fill(context);
      case Kind::strokes:
        set_color(item.color, alpha);
        cairo_set_line_width(context, stroke_width);
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
        build_path(context, scene_.curves[index]);
        return cairo_stroke(context);
      case Kind::lines:
        set_color(item.color, alpha);
        cairo_set_line_width(context, 1);
        cairo_move_to(context, item.x, item.y);
        cairo_line_to(context, item.a, item.b);
        return cairo_stroke(context);
      case Kind::gradients: return fill_gradient(context, item, size, alpha);
      case Kind::patterns:
        cairo_save(context);
        cairo_set_source_surface(context, image, 0, 0);
        cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_REPEAT);
        cairo_rectangle(context, item.x, item.y, size, size);
        cairo_clip(context);
        cairo_paint_with_alpha(context, alpha);
        return cairo_restore(context);
      case Kind::text: break;
    }
  }

  const Scene& scene_;
  Surface target_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> context_;
  std::vector<Surface> images_;
};

const CpuPeer peer("cairo",
                   [](const Workload& workload, const Options& options, int thread_count) -> std::optional<Result> {
                     // Cairo is single-threaded and has no shadows or filters. It does not shape text, so its text
                     // would not match.
                     if (thread_count > 1 || workload.state >= State::shadow || workload.kind == Kind::text)
                       return std::nullopt;
                     return measure<CairoPainter>(workload, options, thread_count);
                   });

}  // namespace
}  // namespace bench
