#include <limits>

#include "fixture.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

constexpr std::uint32_t quad_indices[] = {0, 1, 2, 2, 1, 3};

std::vector<Vertex> make_square(float from, float to, Color color = white) {
  return {{from, from, 0, 0, color}, {to, from, 1, 0, color}, {from, to, 0, 1, color}, {to, to, 1, 1, color}};
}

TEST_P(Drawing, MeshCoversSharedEdgesExactlyOnce) {
  constexpr std::uint32_t side = 12;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
      // Half of the meshes have vertices on pixel centers and corners, where the tie-breaking rule applies.
      const auto make_coordinate = [&](int line) {
        const double jitter = seed % 2 == 0 ? random.integer(-6, 6) / 2.0 : random.uniform(-3, 3);
        return static_cast<float>(line == 0 ? -1e7 : line == side - 1 ? 3e6 : 14 * line - 27 + jitter);
      };
      vertices.push_back({make_coordinate(static_cast<int>(i % side)),
                          make_coordinate(static_cast<int>(i / side)),
                          0,
                          0,
                          {255, 0, 0, 128}});
      if (i % side > 0 && i >= side) indices.insert(indices.end(), {i, i - 1, i - side, i - side, i - side - 1, i - 1});
    }
    Canvas canvas = make_canvas();
    if (seed % 4 == 3) canvas.rotate(seed);
    canvas.draw_mesh(vertices, indices);
    ASSERT_TRUE(has_color(canvas, canvas.bounds(), {255, 0, 0, 128})) << seed;
  }
}

TEST_P(Drawing, TexturedQuadMatchesImage) {
  const Image image = make_image_from_pixels({3, 2}, {red, clear, blue, {0, 255, 0, 100}, white, black});
  for (const bool smooth : {false, true}) {
    Canvas actual = make_canvas();
    Canvas expected = make_canvas();
    for (Canvas* canvas : {&actual, &expected}) {
      canvas->translate(4, 6);
      canvas->set_global_alpha(0.8);
      canvas->set_image_smoothing_enabled(smooth);
    }
    actual.draw_mesh(make_square(10, 70, {255, 128, 200}), quad_indices, image);
    expected.draw_image(image, {10, 10}, {.scale = {20, 30}, .tint = {255, 128, 200}});
    EXPECT_TRUE(images_match(actual, expected, 2)) << smooth;
  }
}

TEST_P(Drawing, MeshInterpolatesVertexColors) {
  Canvas canvas = make_canvas();
  const Vertex corners[] = {{0.5, 0.5, 0, 0, red}, {90.5, 0.5, 0, 0, green}, {0.5, 90.5, 0, 0, blue}};
  canvas.draw_mesh(corners, std::span(quad_indices).first(3));
  EXPECT_TRUE(has_color(canvas, Vec2(0, 0), red));
  EXPECT_TRUE(has_color(canvas, Vec2(30, 30), {85, 85, 85}, 1));
  EXPECT_TRUE(has_color(canvas, Vec2(45, 45), clear));
}

TEST_P(Drawing, MeshCompositesLikeRectangle) {
  for (int operation = 0; operation <= static_cast<int>(Composite::luminosity); ++operation) {
    const auto draw = [&](bool as_mesh) {
      Canvas canvas = make_canvas({100, 100}, {40, 160, 220, 200});
      canvas.begin_path();
      if (operation % 2 == 0) {
        canvas.arc(50, 50, 40, 0, 7);
      } else {
        canvas.rect(30, 0, 70, 60);
      }
      canvas.clip();
      canvas.set_global_composite_operation(static_cast<Composite>(operation));
      canvas.set_shadow_color(operation % 3 == 0 ? black : clear);
      canvas.set_shadow_offset_x(9);
      const Color color = {250, 120, 30, 180};
      if (as_mesh) {
        canvas.draw_mesh(make_square(20, 70, color), quad_indices);
      } else {
        fill_rect(canvas, {20, 20, 50, 50}, color);
      }
      return canvas;
    };
    EXPECT_TRUE(images_match(draw(true), draw(false), 1)) << operation;
  }
}

TEST_P(Drawing, MeshThrowsForInvalidIndices) {
  Canvas canvas = make_canvas();
  std::vector<Vertex> vertices = make_square(0, 50);
  EXPECT_THROW(canvas.draw_mesh(std::span(vertices).first(3), quad_indices), Error);
  EXPECT_THROW(canvas.draw_mesh(vertices, std::span(quad_indices).first(4)), Error);
  EXPECT_EQ(sum_alpha(canvas), 0);
}

TEST_P(Drawing, MeshSkipsTrianglesWithNonFinitePosition) {
  Canvas canvas = make_canvas();
  std::vector<Vertex> vertices = make_square(0, 50);
  for (const float invalid : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    vertices[1].x = invalid;
    canvas.draw_mesh(vertices, quad_indices);
  }
  EXPECT_EQ(sum_alpha(canvas), 0);
}

TEST_P(Drawing, MeshClampsInvalidTextureCoordinates) {
  Canvas canvas = make_canvas();
  std::vector<Vertex> vertices = make_square(0, 50);
  vertices[1] = {50, 0, std::numeric_limits<float>::quiet_NaN(), 1e30F};
  canvas.draw_mesh(vertices, quad_indices, make_image_from_pixels({1, 1}, {red}));
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 50, 50), red));
}

}  // namespace
}  // namespace lutin
