// The Blend2D backend reuses one context, passes pixel-aligned positions as integers, and passes the style with each
// call.
#include <blend2d/blend2d.h>

#include <algorithm>

#include "cpu/backend.hpp"

namespace bench {
namespace {

BLRgba32 convert_color(lutin::Color c) { return BLRgba32(c.r, c.g, c.b, c.a); }

class Blend2dPainter {
 public:
  Blend2dPainter(const Scene& scene, int thread_count)
      : scene_(scene), target_(scene.workload.canvas.width, scene.workload.canvas.height, BL_FORMAT_PRGB32) {
    for (const lutin::ImageData& data : scene.images) {
      const bool opaque = std::ranges::all_of(data.pixels(), [](lutin::Color c) { return c.a == 255; });
      BLImageData pixels{};
      images_.emplace_back(data.width(), data.height(), opaque ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32)
          .make_mutable(&pixels);
      write_argb(data, pixels.pixel_data, pixels.stride);
    }
    BLContextCreateInfo info{};
    info.thread_count = thread_count > 1 ? thread_count : 0;
    context_.begin(target_, info);
    BLFontFace face;
    face.create_from_file(BENCH_FONT);
    font_.create_from_face(face, static_cast<float>(scene.workload.size));
  }

  void draw() {
    const Workload& workload = scene_.workload;
    context_.fill_all(convert_color(background_color));
    context_.save();
    if (workload.state == State::half_alpha) context_.set_global_alpha(0.5);
    if (workload.state == State::lighter) context_.set_comp_op(BL_COMP_OP_PLUS);
    if (workload.state == State::multiply) context_.set_comp_op(BL_COMP_OP_MULTIPLY);
    if (workload.zoom != 1) context_.scale(workload.zoom);
    draw_items(context_, workload.size);
    context_.restore();
    context_.flush(BL_CONTEXT_FLUSH_SYNC);
  }

  [[nodiscard]] lutin::ImageData read_pixels() const {
    BLImageData pixels{};
    target_.get_data(&pixels);
    return read_argb(scene_.workload.canvas, pixels.pixel_data, pixels.stride);
  }

 private:
  const BLPath& build_path(const Curve& curve) {
    path_.clear();
    path_.move_to(curve[0][0], curve[0][1]);
    for (std::size_t i = 1; i < curve.size(); i += 3)
      path_.cubic_to(curve[i][0], curve[i][1], curve[i + 1][0], curve[i + 1][1], curve[i + 2][0], curve[i + 2][1]);
    path_.close();
    return path_;
  }

  void draw_items(BLContext& c, int size) {
    const std::vector<Item>& items = scene_.items;
    const auto to_int_point = [](float x, float y) { return BLPointI(static_cast<int>(x), static_cast<int>(y)); };
    switch (scene_.workload.kind) {
      case Kind::sprites:
      case Kind::layers:
        if (scene_.workload.subpixel) {
          for (const Item& item : items) c.blit_image(BLPoint(item.x, item.y), images_[item.image]);
        } else {
          for (const Item& item : items) c.blit_image(to_int_point(item.x, item.y), images_[item.image]);
        }
        break;
      case Kind::rotated_sprites:
        for (const Item& item : items) {
          BLMatrix2D transform = BLMatrix2D::make_translation(item.x, item.y);
          transform.rotate(item.a);
          transform.scale(item.b);
          c.set_transform(transform);
          c.blit_image(BLPoint(-size / 2.0, -size / 2.0), images_[item.image]);
        }
        break;
      case Kind::tiles:
        for (const Item& item : items) {
          c.blit_image(to_int_point(item.x, item.y), images_[0],
                       BLRectI(static_cast<int>(item.a), static_cast<int>(item.b), size, size));
        }
        break;
      case Kind::dots:
      case Kind::discs:
        for (const Item& item : items) c.fill_circle(item.x, item.y, size / 2.0, convert_color(item.color));
        break;
      case Kind::rects:
        for (const Item& item : items) c.fill_rect(BLRect(item.x, item.y, item.a, item.b), convert_color(item.color));
        break;
      case Kind::fills:
        for (std::size_t i = 0; i < items.size(); ++i)
          c.fill_path(build_path(scene_.curves[i]), convert_color(items[i].color));
        break;
      case Kind::strokes:
        c.set_stroke_width(stroke_width);
        c.set_stroke_join(BL_STROKE_JOIN_ROUND);
        for (std::size_t i = 0; i < items.size(); ++i)
          c.stroke_path(build_path(scene_.curves[i]), convert_color(items[i].color));
        break;
      case Kind::lines:
        for (const Item& item : items) c.stroke_line(item.x, item.y, item.a, item.b, convert_color(item.color));
        break;
      case Kind::gradients:
        for (const Item& item : items) {
          BLGradient gradient(BLLinearGradientValues(item.x, item.y, static_cast<double>(item.x) + size,
                                                     static_cast<double>(item.y) + size));
          const std::array stops = get_gradient_colors(item.color);
          for (int i = 0; i < 3; ++i) gradient.add_stop(i / 2.0, convert_color(stops[i]));
          c.fill_round_rect(item.x, item.y, size, size, corner_radius, corner_radius, gradient);
        }
        break;
      case Kind::patterns:
        c.set_fill_style(BLPattern(images_[0]));
        for (const Item& item : items)
          c.fill_rect(BLRectI(static_cast<int>(item.x), static_cast<int>(item.y), size, size));
        break;
      case Kind::text:
        if (scene_.workload.angle != 0) c.rotate(scene_.workload.angle);
        for (std::size_t i = 0; i < items.size(); ++i) {
          const std::string& line = scene_.lines[i];
          c.fill_utf8_text(BLPoint(items[i].x, items[i].y), font_, line.data(), line.size(),
                           convert_color(items[i].color));
        }
        break;
    }
  }

  const Scene& scene_;
  BLImage target_;
  BLContext context_;
  std::vector<BLImage> images_;
  BLPath path_;
  BLFont font_;
};

const CpuPeer peer("blend2d",
                   [](const Workload& workload, const Options& options, int thread_count) -> std::optional<Result> {
                     if (workload.state >= State::clip)
                       return std::nullopt;  // Blend2D has no clip paths, shadows or filters.
                     return measure<Blend2dPainter>(workload, options, thread_count);
                   });

}  // namespace
}  // namespace bench
