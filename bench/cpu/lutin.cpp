// The Lutin backend uses the straightforward API: one call per item, except for particles.
#include "core/workers.hpp"
#include "cpu/backend.hpp"
#include "lutin/canvas.hpp"
#include "lutin/math.hpp"

namespace bench {
namespace {

using namespace lutin;

class LutinPainter {
 public:
  LutinPainter(const Scene& scene, int thread_count) : scene_(scene), canvas_(scene.workload.canvas) {
    detail::limit_workers(thread_count);
    for (const ImageData& data : scene.images) images_.emplace_back(data);
    if (scene.workload.kind == Kind::text) canvas_.set_font(Font::load(BENCH_FONT), scene.workload.size);
  }
  ~LutinPainter() { detail::limit_workers(0); }

  void draw() {
    canvas_.clear(background_color);
    canvas_.save();
    set_state();
    draw_items(canvas_, scene_.workload.size);
    canvas_.restore();
    canvas_.flush();
  }

  [[nodiscard]] ImageData read_pixels() const { return canvas_.snapshot().data(); }

 private:
  void set_state() {
    switch (scene_.workload.state) {
      case State::plain: break;
      case State::half_alpha: canvas_.set_global_alpha(0.5); break;
      case State::lighter: canvas_.set_global_composite_operation(Composite::lighter); break;
      case State::multiply: canvas_.set_global_composite_operation(Composite::multiply); break;
      case State::clip:
        canvas_.begin_path();
        canvas_.arc(canvas_.width() / 2.0, canvas_.height() / 2.0, canvas_.width() / 3.0, 0, tau);
        canvas_.clip();
        break;
      case State::shadow:
        canvas_.set_shadow_color("black");
        canvas_.set_shadow_blur(shadow_blur);
        canvas_.set_shadow_offset_x(shadow_offset);
        canvas_.set_shadow_offset_y(shadow_offset);
        break;
      case State::blur: canvas_.set_filter("blur(4px)"); break;
    }
    canvas_.scale(scene_.workload.zoom, scene_.workload.zoom);
  }

  void build_path(const Curve& curve) {
    canvas_.begin_path();
    canvas_.move_to(curve[0][0], curve[0][1]);
    for (std::size_t i = 1; i < curve.size(); i += 3)
      canvas_.bezier_curve_to(curve[i][0], curve[i][1], curve[i + 1][0], curve[i + 1][1], curve[i + 2][0],
                              curve[i + 2][1]);
    canvas_.close_path();
  }

  void draw_items(Canvas& canvas, double size) {
    const std::vector<Item>& items = scene_.items;
    switch (scene_.workload.kind) {
      case Kind::sprites:
      case Kind::layers:
        for (const Item& item : items) canvas.draw_image(images_[item.image], item.x, item.y);
        break;
      case Kind::rotated_sprites:
        for (const Item& item : items) {
          canvas.save();
          canvas.translate(item.x, item.y);
          canvas.rotate(item.a);
          canvas.scale(item.b, item.b);
          canvas.draw_image(images_[item.image], -size / 2, -size / 2);
          canvas.restore();
        }
        break;
      case Kind::tiles:
        for (const Item& item : items)
          canvas.draw_image(images_[0], item.a, item.b, size, size, item.x, item.y, size, size);
        break;
      case Kind::dots:
        dots_.resize(items.size());
        for (std::size_t i = 0; i < items.size(); ++i)
          dots_[i] = {items[i].x, items[i].y, static_cast<float>(size / 2), items[i].color};
        canvas.fill_circles(dots_);
        break;
      case Kind::discs:
        for (const Item& item : items) {
          canvas.set_fill_style(item.color);
          canvas.begin_path();
          canvas.arc(item.x, item.y, size / 2, 0, tau);
          canvas.fill();
        }
        break;
      case Kind::rects:
        for (const Item& item : items) {
          canvas.set_fill_style(item.color);
          canvas.fill_rect(item.x, item.y, item.a, item.b);
        }
        break;
      case Kind::fills:
        for (std::size_t i = 0; i < items.size(); ++i) {
          canvas.set_fill_style(items[i].color);
          build_path(scene_.curves[i]);
          canvas.fill();
        }
        break;
      case Kind::strokes:
        canvas.set_line_width(stroke_width);
        canvas.set_line_join(LineJoin::round);
        for (std::size_t i = 0; i < items.size(); ++i) {
          canvas.set_stroke_style(items[i].color);
          build_path(scene_.curves[i]);
          canvas.stroke();
        }
        break;
      case Kind::lines:
        for (const Item& item : items) {
          canvas.set_stroke_style(item.color);
          canvas.begin_path();
          canvas.move_to(item.x, item.y);
          canvas.line_to(item.a, item.b);
          canvas.stroke();
        }
        break;
      case Kind::gradients:
        for (const Item& item : items) {
          Gradient gradient = Canvas::create_linear_gradient(item.x, item.y, item.x + size, item.y + size);
          const std::array stops = get_gradient_colors(item.color);
          for (int i = 0; i < 3; ++i) gradient.add_color_stop(i / 2.0, stops[i]);
          canvas.set_fill_style(gradient);
          canvas.begin_path();
          canvas.round_rect(item.x, item.y, size, size, corner_radius);
          canvas.fill();
        }
        break;
      case Kind::patterns:
        canvas.set_fill_style(Canvas::create_pattern(images_[0]));
        for (const Item& item : items) canvas.fill_rect(item.x, item.y, size, size);
        break;
      case Kind::text:
        canvas.rotate(scene_.workload.angle);
        for (std::size_t i = 0; i < items.size(); ++i) {
          canvas.set_fill_style(items[i].color);
          canvas.fill_text(scene_.lines[i], items[i].x, items[i].y);
        }
        break;
    }
  }

  const Scene& scene_;
  Canvas canvas_;
  std::vector<Image> images_;
  std::vector<Dot> dots_;
};

}  // namespace

std::optional<Result> run_lutin(const Workload& workload, const Options& options, int thread_count) {
  return measure<LutinPainter>(workload, options, thread_count);
}

}  // namespace bench
