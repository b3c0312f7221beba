// Fast paths, culling, SIMD targets and threads must not change any pixel.
#include "graphics/cpu/renderer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/simd.hpp"
#include "core/workers.hpp"
#include "lutin/canvas.hpp"
#include "lutin/math.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

Color make_random_color(Random& random, int alpha) {
  return {random.integer(0, 255), random.integer(0, 255), random.integer(0, 255), alpha};
}

/// Random noise: either opaque, or a disc with a soft edge and optional holes.
Image make_random_image(Random& random) {
  const int max_side = random.pick({6, 20, 40, 120});
  ImageData data({random.integer(1, max_side), random.integer(1, max_side)});
  const bool opaque = random.chance(0.25);
  const double holes = random.pick({0.0, 0.0, 0.02});
  for (int y = 0; y < data.height(); ++y) {
    for (int x = 0; x < data.width(); ++x) {
      const double depth = 0.5 - std::hypot((x + 0.5) / data.width() - 0.5, (y + 0.5) / data.height() - 0.5);
      const int alpha = random.chance(holes) ? 0 : static_cast<int>(255 * std::clamp(20 * depth, 0.0, 1.0));
      data.at(x, y) = make_random_color(random, opaque ? 255 : alpha);
    }
  }
  return Image(data);
}

void draw_random_image(Canvas& canvas, Random& random, const Image& image, Vec2 position) {
  Rect source({}, image.size());
  if (random.chance(0.3)) {
    source = {random.point_in(source), random.point_in(source) + Vec2(1, 1)};
    if (random.chance(0.7))
      source = {std::floor(source.x), std::floor(source.y), std::ceil(source.width), std::ceil(source.height)};
  }
  ImageOptions options;
  if (random.chance(0.3)) options.scale = {random.pick({0.2, 0.6, 1.0, 2.0, 3.3}), random.pick({0.4, 0.9, 1.0, 2.0})};
  if (random.chance(0.2)) options.angle = random.pick({tau / 4, 1e-4, random.uniform(0, tau)});
  options.flip_x = random.chance(0.1);
  options.flip_y = random.chance(0.1);
  if (random.chance(0.2)) options.tint = make_random_color(random, random.pick({255, 100}));
  if (random.chance(0.05)) options.flash = make_random_color(random, 150);
  canvas.set_image_smoothing_enabled(random.chance(0.7));
  canvas.draw_image(image, source, position, options);
}

void draw_random_shape(Canvas& canvas, Random& random, const Image& image, Vec2 position) {
  const int alpha = random.pick({255, 255, 128});
  canvas.set_fill_style(make_random_color(random, alpha));
  if (random.chance(0.1)) canvas.set_fill_style(Canvas::create_pattern(image));
  if (random.chance(0.2)) {
    Gradient gradient =
        random.chance(0.5)
            ? Canvas::create_linear_gradient(position.x, position.y, position.x + 30, position.y + random.pick({0, 20}))
            : Canvas::create_radial_gradient(position.x, position.y, 3, position.x + random.pick({0, 40}), position.y,
                                             20);
    for (int stops = random.integer(1, 8); stops > 0; --stops)
      gradient.add_color_stop(random.integer(0, 8) / 8.0, make_random_color(random, alpha));
    canvas.set_fill_style(gradient);
  }
  Vec2 size = random.point_in(Rect(0, 0, 1, 1)) * random.pick({2, 20, 90});
  if (position.x == std::floor(position.x)) size = {std::ceil(size.x), std::ceil(size.y)};
  canvas.translate(position);
  switch (random.integer(0, 5)) {
    case 0: return canvas.fill_circle({}, size.x / 2);
    case 3:
      canvas.rotate(random.uniform(0, tau));
      size = {size.x * 4, random.pick({0.3, 1.0, 4.0})};
      break;
    case 1: canvas.rotate(random.uniform(0, tau)); break;
    case 2:
      canvas.begin_path();
      canvas.round_rect(0, 0, size.x, size.y, 9);
      return canvas.fill();
  }
  canvas.fill_rect({{}, size});
}

void draw_random_triangle(Canvas& canvas, Random& random, const Image& image, Vec2 position) {
  std::array<Vertex, 3> vertices;
  const double max_offset = random.pick({3, 25, 120});
  for (Vertex& vertex : vertices) {
    const auto jitter = [&](double center, double range) {
      return static_cast<float>(center + random.uniform(-range, range));
    };
    vertex = {jitter(position.x, max_offset), jitter(position.y, max_offset), jitter(0.5, 0.7), jitter(0.5, 0.7)};
    if (random.chance(0.3)) vertex.color = make_random_color(random, random.pick({255, 90}));
  }
  canvas.set_image_smoothing_enabled(random.chance(0.5));
  canvas.draw_mesh(vertices, std::array<std::uint32_t, 3>{0, 1, 2}, random.chance(0.7) ? image : Image());
}

ImageData draw_random_scene(int seed) {
  Random random(seed);
  std::vector<Image> images(6);
  for (Image& image : images) image = make_random_image(random);
  Canvas canvas(random.integer(1, 330), random.integer(1, 150));
  canvas.clear(make_random_color(random, random.pick({0, 255})));
  for (int count = random.pick({5, 60, 300, 2500}); count > 0; --count) {
    canvas.save();
    if (random.chance(0.2))
      canvas.set_global_composite_operation(
          random.pick({Composite::lighter, Composite::lighter, Composite::multiply, Composite::destination_out}));
    if (random.chance(0.1)) {
      canvas.begin_path();
      if (random.chance(0.5)) {
        canvas.rect(13, 9, 150, 70);
      } else {
        canvas.arc(90, 60, 70, 0, tau);
      }
      canvas.clip();
    }
    Vec2 position = random.point_in(canvas.bounds().inset(-20));
    if (random.chance(0.5)) position = {std::floor(position.x), std::floor(position.y)};
    const Image& image = random.pick(images);
    random.pick({draw_random_image, draw_random_image, draw_random_image, draw_random_shape, draw_random_shape,
                 draw_random_triangle})(canvas, random, image, position);
    canvas.restore();
  }
  return canvas.snapshot().data();
}

class CpuRenderer : public testing::Test {
 protected:
  void TearDown() override {
    detail::set_cpu_fast_paths_enabled(true);
    detail::use_simd_target(0);
    detail::limit_workers(0);
  }

  static testing::AssertionResult images_match(const ImageData& a, const ImageData& b) {
    const auto [actual, expected] = std::ranges::mismatch(a.pixels(), b.pixels());
    if (actual == a.pixels().end()) return testing::AssertionSuccess();
    const auto position = actual - a.pixels().begin();
    const auto to_text = [](Color c) { return testing::PrintToString(std::vector<int>{c.r, c.g, c.b, c.a}); };
    return testing::AssertionFailure() << to_text(*actual) << " is not " << to_text(*expected) << " at "
                                       << position % a.width() << ", " << position / a.width();
  }

  static void expect_identical_pixels(const std::function<ImageData()>& draw) {
    detail::set_cpu_fast_paths_enabled(false);
    detail::limit_workers(1);
    const ImageData reference = draw();
    detail::set_cpu_fast_paths_enabled(true);
    for (const std::int64_t target : detail::get_simd_targets()) {
      detail::use_simd_target(target);
      EXPECT_TRUE(images_match(draw(), reference)) << "on target " << target;
    }
    detail::use_simd_target(0);
    detail::limit_workers(5);
    EXPECT_TRUE(images_match(draw(), reference)) << "with threads";
  }
};

TEST_F(CpuRenderer, FastPathsMatchGenericKernel) {
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    expect_identical_pixels([&] { return draw_random_scene(seed); });
  }
}

TEST_F(CpuRenderer, HandlesMoreDrawsThanDeferredCellCapacity) {
  expect_identical_pixels([] {
    Random random(1);
    Canvas canvas(200, 20);
    canvas.clear("white");
    for (int i = 0; i < 150'000; ++i) {
      canvas.set_fill_style(make_random_color(random, i % 20'000 == 0 ? 255 : 3));
      canvas.fill_rect({random.point_in(canvas.bounds()), Vec2(20, 9)});
    }
    return canvas.snapshot().data();
  });
}

TEST_F(CpuRenderer, DrawsAtFarEdgesOfMaxSizeCanvas) {
  for (const Size size : {Size{32767, 3}, Size{3, 32767}}) {
    expect_identical_pixels([&] {
      Random random(2);
      Canvas canvas(size);
      canvas.set_fill_style("red");
      canvas.fill_rect(-0.5, -0.5, 40000, 40000);
      const Image image = make_random_image(random);
      for (int i = 0; i < 20; ++i)
        draw_random_image(canvas, random, image, Vec2(size.width, size.height) - random.point_in(Rect(0, 0, 30, 30)));
      canvas.set_fill_style("blue");
      canvas.fill_circle(Vec2(size.width, size.height), 100);
      EXPECT_EQ(canvas.get_image_data(size.width - 1, size.height - 1, 1, 1).at(0, 0), Color("blue"));
      return canvas.snapshot().data();
    });
  }
}

TEST_F(CpuRenderer, PreservesSnapshotsWhenBitmapsAreReused) {
  Canvas canvas(40, 40);
  std::vector<Image> snapshots;
  for (int i = 0; i < 30; ++i) {
    canvas.set_fill_style(Color(i, 0, 0));
    canvas.fill_rect(i, 0, 40, 40);
    if (const Image snapshot = canvas.snapshot(); i % 3 == 0) snapshots.push_back(snapshot);
  }
  for (int i = 0; i < std::ssize(snapshots); ++i) {
    for (int x = 0; x < 40; ++x) EXPECT_EQ(snapshots[i].data().at(x, 20), Color(std::min(x, 3 * i), 0, 0));
  }
}

}  // namespace
}  // namespace lutin
