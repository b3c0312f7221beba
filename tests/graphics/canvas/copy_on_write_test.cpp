// A large canvas that is changed and drawn in turn.
#include <set>
#include <thread>

#include "fixture.hpp"
#include "graphics/image/bitmap.hpp"

namespace lutin {
namespace {

/// Changes a cell of `source` and draws it on the same cell of a 10 x 10 grid on `target`, 100 times.
void edit_and_draw(Canvas& source, Canvas& target, const auto& draw) {
  for (int i = 0; i < 100; ++i) {
    const Rect cell(i * 7 % 30 * 32 + 8, i * 11 % 29 * 32 + 4, 32, 32);
    fill_rect(source, cell, Color(i, 255 - i, 0));
    target.set_transform(Transform::translation({i % 10 * 32, (i - i % 10) * 3.2}));
    draw(cell);
  }
}

testing::AssertionResult has_each_edit(const Canvas& target) {
  const ImageData data = read_pixels(target);
  for (int i = 0; i < 100; ++i) {
    if (data.at(i % 10 * 32 + 2, i / 10 * 32 + 2) != Color(i, 255 - i, 0)) return testing::AssertionFailure() << i;
  }
  return testing::AssertionSuccess();
}

TEST_P(Drawing, CyclesThroughThreeBitmapsWhenEditedAndDrawn) {
  for (const int method : {0, 1, 2, 3}) {
    Canvas source = make_canvas({1024, 1024});
    Canvas target = make_canvas({320, 320});
    std::set<std::uint32_t> slots;
    edit_and_draw(source, target, [&](const Rect& cell) {
      const Image image = method == 1 ? source.snapshot() : Image(source);
      slots.insert(image.bitmap()->slot());
      if (method < 2) return target.draw_image(image, cell, {});
      if (method == 3) return target.draw_image(image, cell, {}, {.scale = {0.125, 0.125}});
      target.translate(-cell.position());
      fill_rect(target, cell, Canvas::create_pattern(image));
    });
    EXPECT_TRUE(has_each_edit(target)) << method;
    EXPECT_LE(slots.size(), 3) << method;
  }
}

TEST_P(Drawing, KeepsEverySnapshotOfPartlyEditedCanvas) {
  Canvas canvas = make_canvas({400, 300});
  Canvas expected(400, 300);
  Random random(1);
  std::vector<std::pair<Image, ImageData>> snapshots(3);
  for (int i = 0; i < 40; ++i) {
    const Vec2 position(random.integer(-50, 390), random.integer(-50, 290));
    const Rect area(position, {random.integer(1, 99), random.integer(1, 99)});
    for (Canvas* each : {&canvas, &expected}) {
      if (i % 13 == 12) each->clear(blue);
      fill_rect(*each, area, Color(i * 6, 0, 0));
    }
    auto& [image, pixels] = random.pick(snapshots);
    ASSERT_TRUE(images_match(image.data(), pixels)) << i;
    image = i % 2 == 0 ? canvas.snapshot() : Image(canvas);
    pixels = read_pixels(expected);
  }
}

TEST_P(Drawing, ShrinksPartOfEditedCanvasAsPartOfImage) {
  Canvas source = make_canvas({400, 400});
  source.flush();
  draw_random_shapes(source, Random(4), 30);
  source.flush();
  fill_rect(source, {30, 30, 9, 9}, red);
  const auto draw = [](const Image& image) {
    Canvas canvas = make_canvas({20, 20});
    canvas.draw_image(image, 21, 13, 50, 43, 0, 0, 9, 5);
    return canvas;
  };
  const Canvas cropped = draw(source);
  EXPECT_TRUE(images_match(cropped, draw(Image(source.snapshot().data())), 2));
}

TEST_P(Drawing, DrawsSharedHandlesFromTwoThreads) {
  Canvas source = make_canvas({300, 300});
  draw_random_shapes(source, Random(1), 20);
  // On GL this makes mip levels that only this thread can read.
  make_canvas().draw_image(source, 0, 0, 30, 30);
  const Image image = source.snapshot();
  const Pattern pattern = Canvas::create_pattern(image);
  Gradient gradient = Canvas::create_linear_gradient(0, 0, 100, 0);
  gradient.add_color_stop(0, red);
  const Path path("M10 10 L90 30 L40 90 Z");
  const auto draw = [&](ImageData& result) {
    Canvas canvas(100, 100);
    for (int i = 0; i < 4; ++i) {
      canvas.draw_image(image, 0, 0, 20 << i, 20 << i);
      canvas.set_fill_style(i % 2 == 0 ? Paint(pattern) : Paint(gradient));
      canvas.fill(path);
      canvas.scale(0.4, 0.4);
      result = read_pixels(canvas);
    }
  };
  ImageData first;
  ImageData second;
  {
    const std::jthread first_thread([&] { EXPECT_NO_THROW(draw(first)); });
    const std::jthread second_thread([&] { EXPECT_NO_THROW(draw(second)); });
    fill_rect(source, source.bounds(), blue);
    source.flush();
  }
  EXPECT_TRUE(images_match(first, second));
}

}  // namespace
}  // namespace lutin
