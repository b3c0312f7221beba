// Tests that are specific to the GL renderer. The drawing tests in ../canvas also run on it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gallery.hpp"
#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"
#include "lutin/testing.hpp"
#include "runtime/app/loop.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

using detail::GpuUsage;

/// A real context with injectable resets and out-of-memory errors.
class FaultInjectingContext final : public detail::gl::Context {
 public:
  static inline int reset_polls = 0;  ///< The number of remaining polls that report a reset.
  static inline bool is_out_of_memory = false;

  bool make_current() override { return real_->make_current(); }
  void* get_proc_address(const char* name) override {
    constexpr unsigned unknown_reset = 0x8255;
    constexpr unsigned out_of_memory = 0x505;
    if (std::string_view(name) == "glGetError") {
      static unsigned (*get_error)() = nullptr;
      get_error = reinterpret_cast<unsigned (*)()>(real_->get_proc_address(name));
      return reinterpret_cast<void*>(
          +[] { return std::exchange(is_out_of_memory, false) ? out_of_memory : get_error(); });
    }
    if (!std::string_view(name).starts_with("glGetGraphicsResetStatus")) return real_->get_proc_address(name);
    return reinterpret_cast<void*>(
        +[] { return std::exchange(reset_polls, std::max(reset_polls - 1, 0)) > 0 ? unknown_reset : 0U; });
  }
  void rebuild() override {
    EXPECT_EQ(reset_polls, 0);
    real_->rebuild();
  }

 private:
  std::unique_ptr<Context> real_ = detail::make_offscreen_context();
};

struct Difference {
  int max_level = 0;
  double mean = 0;
  double fraction_above_8 = 0;
};

/// The difference between two opaque images, in 8-bit levels.
Difference compute_difference(const ImageData& a, const ImageData& b) {
  Difference result;
  const auto weight = 1 / static_cast<double>(a.pixels().size());
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    const Color p = a.pixels()[i];
    const Color q = b.pixels()[i];
    const int levels = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
    result.max_level = std::max(result.max_level, levels);
    result.mean += levels * weight;
    result.fraction_above_8 += levels > 8 ? weight : 0;
  }
  return result;
}

Image make_noise_image(Size size, std::uint64_t seed) {
  Random random(seed);
  ImageData data(size);
  for (Color& pixel : data.pixels()) pixel = {random.integer(0, 255), random.integer(0, 255), random.integer(0, 255)};
  return Image(data);
}

Color read_pixel(const Canvas& canvas, int x, int y) { return canvas.get_image_data(x, y, 1, 1).at(0, 0); }

class Gl : public testing::Test {
 protected:
  void TearDown() override { gl.check_errors(); }

  [[nodiscard]] Canvas make_canvas(Size size) const { return detail::make_canvas(gl.make_surface(size)); }

  /// The maximum channel difference between the two renderers.
  [[nodiscard]] int get_max_renderer_difference(Size size, const auto& draw) const {
    Canvas on_cpu(size);
    Canvas on_gl = make_canvas(size);
    for (Canvas* canvas : {&on_cpu, &on_gl}) {
      canvas->clear("black");
      draw(*canvas);
    }
    return compute_difference(on_cpu.snapshot().data(), on_gl.snapshot().data()).max_level;
  }

  [[nodiscard]] GpuUsage measure_flush(const Canvas& canvas) const {
    const GpuUsage before = gl.usage();
    canvas.flush();
    return {gl.usage().draw_calls - before.draw_calls, gl.usage().uploaded_bytes - before.uploaded_bytes};
  }

 public:
  detail::gl::Renderer gl{std::make_unique<FaultInjectingContext>()};
};

TEST_F(Gl, ThrowsWhenTextureAllocationFails) {
  Canvas canvas = make_canvas({8, 8});
  const auto draw = [&] {
    canvas.draw_image(Image(ImageData({2100, 2100}, "red")), 0, 0);
    canvas.flush();
  };
  FaultInjectingContext::is_out_of_memory = true;
  EXPECT_THROW(draw(), Error);
  draw();
  EXPECT_EQ(canvas.get_image_data(0, 0, 8, 8), ImageData({8, 8}, "red"));
}

TEST_F(Gl, BatchesMixedPrimitivesInOneDrawCall) {
  std::vector<Image> images;
  for (int i = 0; i < 64; ++i) {
    // Every fourth image is a render target.
    Canvas baked = make_canvas({8, 8});
    baked.draw_image(make_noise_image({8, 8}, i), 0, 0);
    images.push_back(i % 4 == 0 ? Image(baked) : make_noise_image({4 + i / 8, 4 + i % 8}, i));
  }
  Gradient gradient = Canvas::create_linear_gradient(0, 0, 300, 0);
  gradient.add_color_stop(0, "red");
  gradient.add_color_stop(1, "blue");
  const auto draw = [&](Canvas& canvas) {
    Random random(1);
    canvas.clear("black");
    for (int i = 0; i < 10'000; ++i) {
      const Vec2 at(random.integer(0, 300), random.integer(0, 200));
      canvas.draw_image(random.pick(images), at);
      if (i % 100 != 0) continue;
      canvas.set_fill_style("white");
      canvas.fill_text("Score " + std::to_string(i), at);
      canvas.fill_circle(at, 4);
      canvas.stroke_rect({at, {20, 10}});
      canvas.set_fill_style(gradient);
      canvas.fill_rect({at, {9, 9}});
    }
  };
  EXPECT_LE(get_max_renderer_difference({320, 240}, draw), 3);

  Canvas canvas = make_canvas({320, 240});
  draw(canvas);
  const GpuUsage cost = measure_flush(canvas);
  EXPECT_EQ(cost.draw_calls, 1);
  // 32 bytes for each quad, and the coverage of the outlines.
  EXPECT_LT(cost.uploaded_bytes, 500'000);
}

TEST_F(Gl, BoundsTextureMemoryUnderChurn) {
  constexpr int frames = 100'000;
  Canvas canvas = make_canvas({4, 4});
  Random random(2);
  std::vector<Image> live_images(8);
  std::uint64_t early_peak = 0;
  std::uint64_t peak = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const int max_width = frame % 1000 == 0 ? 1500 : 24;
    Image& image = random.pick(live_images) = Image(ImageData({random.integer(1, max_width), random.integer(1, 24)}));
    canvas.draw_image(image, 0, 0);
    if (frame % 10 == 0) canvas.set_font(Font(), random.integer(6 * 8, 30 * 8) / 8.0);
    canvas.fill_text(std::to_string(frame), 0, 4);
    if (frame % 100 == 0) canvas.draw_image(make_canvas({random.integer(1, 100), random.integer(1, 100)}), 0, 0);
    canvas.flush();
    peak = std::max(peak, gl.usage().texture_bytes);
    if (frame < frames / 10) early_peak = peak;
  }
  EXPECT_LT(peak, early_peak * 11 / 10);
  EXPECT_LT(peak, 8 << 20);
}

TEST_F(Gl, FreesDedicatedTextureWithLastHandle) {
  Canvas canvas = make_canvas({4, 4});
  const auto draw = [&](const Image& image) {
    for (int i = 0; i < 4; ++i) {
      canvas.draw_image(image, 0, 0);
      canvas.flush();
    }
    return gl.usage().texture_bytes;
  };
  const Image small = make_noise_image({2, 2}, 1);
  const std::uint64_t before = draw(small);
  EXPECT_EQ(draw(Image(ImageData({2000, 500}))), before + 4'000'000);
  EXPECT_EQ(draw(small), before);
}

TEST_F(Gl, UpdatesChangingImageInPlace) {
  for (const Size size : {Size{20, 20}, Size{1200, 20}}) {
    Canvas source(size);
    Canvas canvas = make_canvas({4, 4});
    std::uint64_t bytes = 0;
    for (int frame = 0; frame < 50; ++frame) {
      source.clear({frame, 0, 0});
      canvas.draw_image(source, 0, 0);
      ASSERT_EQ(read_pixel(canvas, 1, 1), Color(frame, 0, 0));
      if (frame == 10) bytes = gl.usage().texture_bytes;
    }
    EXPECT_EQ(gl.usage().texture_bytes, bytes);
  }
}

TEST_F(Gl, CachesImagesThatOverflowAtlas) {
  gl.limit_texture_side(128);
  std::vector<Image> images(100);
  for (int i = 0; i < 100; ++i) images[i] = make_noise_image({20 + i % 7, 20}, i);
  const auto draw = [&](Canvas& canvas) {
    for (int i = 0; i < 100; ++i) canvas.draw_image(images[i], Vec2(i % 10, i / 10) * 12);
  };
  EXPECT_EQ(get_max_renderer_difference({128, 128}, draw), 0);
  Canvas canvas = make_canvas({128, 128});
  draw(canvas);
  EXPECT_LT(measure_flush(canvas).uploaded_bytes, 10'000);
}

TEST_F(Gl, TilesOversizedImageWithoutSeams) {
  gl.limit_texture_side(64);
  const Image image = make_noise_image({150, 130}, 1);
  EXPECT_EQ(get_max_renderer_difference({64, 64}, [&](Canvas& canvas) { canvas.draw_image(image, -90, -100); }), 0);
  EXPECT_LE(get_max_renderer_difference({64, 64},
                                        [&](Canvas& canvas) { canvas.draw_image(image, -100.25, -40.5, 300, 130); }),
            3);
  EXPECT_EQ(get_max_renderer_difference({64, 64},
                                        [&](Canvas& canvas) {
                                          canvas.set_fill_style(Canvas::create_pattern(image));
                                          canvas.translate(30, 30);
                                          canvas.fill_rect(-30, -30, 64, 64);
                                        }),
            0);
}

TEST_F(Gl, RendersOversizedCanvasOnCpu) {
  gl.limit_texture_side(64);
  const auto draw = [](Canvas& canvas) {
    canvas.set_shadow_color("red");
    canvas.set_shadow_offset_x(20);
    canvas.fill_rect(60, 10, 10, 10);
    canvas.fill_rect(0, 30, 100, 10);
  };
  EXPECT_EQ(get_max_renderer_difference({200, 50}, draw), 0);
}

TEST_F(Gl, DrawsCanvasesAcrossRenderers) {
  const detail::gl::Renderer other(detail::make_offscreen_context(detail::GlDialect::es));
  const Image image = make_noise_image({300, 300}, 1);
  std::vector<Canvas> canvases;
  canvases.push_back(make_canvas(image.size()));
  canvases.emplace_back(image.size());
  canvases.push_back(detail::make_canvas(other.make_surface(image.size())));
  canvases.push_back(make_canvas(image.size()));
  canvases[0].draw_image(image, 0, 0);
  for (std::size_t i = 1; i < canvases.size(); ++i) {
    canvases[i].draw_image(canvases[i - 1], 0, 0);
    canvases[i - 1].clear();
  }
  EXPECT_EQ(canvases.back().snapshot().data(), image.data());
  other.check_errors();
}

TEST_F(Gl, MinifiesCanvasWithoutReadback) {
  Canvas source = make_canvas({301, 200});
  source.draw_image(make_noise_image(source.size(), 1), 0, 0);
  Canvas canvas = make_canvas({30, 30});
  canvas.draw_image(source, 0, 0, 30, 30);
  EXPECT_LT(measure_flush(canvas).uploaded_bytes, 200);
  Canvas expected(30, 30);
  expected.draw_image(make_noise_image(source.size(), 1), 0, 0, 30, 30);
  EXPECT_LE(compute_difference(canvas.snapshot().data(), expected.snapshot().data()).max_level, 3);
}

TEST_F(Gl, KeepsImageAfterRendererIsDestroyed) {
  Image image;
  {
    const detail::gl::Renderer temporary(detail::make_offscreen_context());
    Canvas canvas = detail::make_canvas(temporary.make_surface({5, 5}));
    canvas.clear("red");
    image = canvas;
  }
  EXPECT_EQ(image.data(), ImageData({5, 5}, "red"));
}

TEST_F(Gl, AllowsOnlySnapshotOnOtherThreads) {
  Canvas canvas = make_canvas({5, 5});
  canvas.clear("red");
  std::thread([&, image = canvas.snapshot()] {
    EXPECT_EQ(image.data(), ImageData({5, 5}, "red"));
    EXPECT_THROW((void)read_pixel(canvas, 0, 0), Error);
  }).join();
}

TEST_F(Gl, CrossThreadDestructionPreservesCurrentContext) {
  const auto make_red_canvas = [] {
    Canvas canvas = detail::make_canvas(detail::gl::Renderer(detail::make_offscreen_context()).make_surface({5, 5}));
    canvas.clear("red");
    canvas.flush();
    return canvas;
  };
  std::optional<Canvas> foreign_canvas = make_red_canvas();
  std::thread([&] {
    const Canvas local_canvas = make_red_canvas();
    foreign_canvas.reset();
    EXPECT_EQ(local_canvas.snapshot().data(), ImageData({5, 5}, "red"));
  }).join();
}

TEST_F(Gl, RestoresOnlyImagesAfterContextLoss) {
  const Image image = make_noise_image({10, 10}, 1);
  Canvas canvas = make_canvas({10, 10});
  canvas.draw_image(image, 0, 0);
  const Image snapshot = canvas.snapshot();
  canvas.fill_rect(0, 0, 5, 5);
  canvas.flush();
  EXPECT_FALSE(gl.recover());

  FaultInjectingContext::reset_polls = 3;
  EXPECT_TRUE(gl.recover());
  EXPECT_EQ(canvas.get_image_data(0, 0, 10, 10), ImageData({10, 10}));
  for (const Image& restored : {image, snapshot}) {
    canvas.clear();
    canvas.draw_image(restored, 0, 0);
    EXPECT_EQ(canvas.get_image_data(0, 0, 10, 10), image.data());
  }
}

TEST_F(Gl, ReportsContextLossToRunningGame) {
  static std::vector<std::int64_t> lost_frames;
  struct Painter : Game {
    void draw(Canvas& canvas, const Frame& frame) const override {
      if (frame.canvases_lost) lost_frames.push_back(frame.number);
      canvas.set_fill_style("red");
      canvas.fill_rect(static_cast<double>(frame.number), 0, 1, 1);
      FaultInjectingContext::reset_polls = frame.number == 2 ? 3 : 0;
    }
  };
  lost_frames.clear();
  const Program game = program<Painter>({.size = {8, 1}});
  const std::vector<std::string> flags = {"--headless", "--ticks", "6"};
  const detail::Options options = detail::parse_options(game.settings, "game", flags);
  detail::RunContext host{.options = options, .gl = &gl};
  detail::Loop loop(host, game, std::nullopt);
  for (detail::Nanoseconds next = 0; !loop.is_done();) next = loop.advance_to(next);

  EXPECT_EQ(lost_frames, std::vector<std::int64_t>{3});
  const ImageData screenshot = loop.take_screenshot().data();
  EXPECT_EQ(screenshot.at(2, 0), Color("black"));
  EXPECT_EQ(screenshot.at(3, 0), Color("red"));
}

TEST(Examples, MatchOnBothRenderers) {
  for (const auto make :
       {plane, mushrooms, actor, boundaries, boxes, flyer, canvas_tour, bunnymark, effects, lights, skyraid, forager}) {
    const auto run_example = [&](const char* renderer) {
      return run_headless(make(), {"--renderer", renderer, "--ticks", "40", "--fps", "3"},
                          "0 press Enter\n0 press ArrowUp");
    };
    const Outcome on_cpu = run_example("cpu");
    const Outcome on_gl = run_example("gl");
    SCOPED_TRACE(make().settings.title);
    ASSERT_EQ(on_gl.errors, "");
    EXPECT_NE(on_gl.report.find(R"("renderer": "gl")"), std::string::npos);
    EXPECT_EQ(on_gl.state_hash, on_cpu.state_hash);
    const Difference difference = compute_difference(on_cpu.picture.data(), on_gl.picture.data());
    EXPECT_LE(difference.mean, 0.5);
    EXPECT_LE(difference.fraction_above_8, 0.001);
  }
}

}  // namespace
}  // namespace lutin
