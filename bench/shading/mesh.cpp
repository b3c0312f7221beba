// cpu/mesh: 20,000 textured triangles of about 24 px, compared with SDL's software renderer, which samples the nearest
// texel.
#include <SDL.h>

#include <lutin/lutin.hpp>
#include <numeric>

#include "harness.hpp"

namespace bench {
namespace {

using namespace lutin;

constexpr Size size = {1280, 720};
constexpr int triangle_count = 20'000;

/// Positions are integers, because SDL rounds vertices to pixels.
void scatter_triangles(std::vector<Vertex>& vertices, Random& random) {
  for (std::size_t i = 0; i < vertices.size(); i += 3) {
    const Vec2 center = random.point_in(Rect({}, size));
    const double angle = random.uniform(0, tau);
    const Color color = Color::hsl(random.uniform(0, 360), 0.6, 0.8);
    for (int corner = 0; corner < 3; ++corner) {
      const Vec2 position = center + Vec2::polar(angle + corner * tau / 3, 14);
      vertices[i + corner] = {static_cast<float>(static_cast<int>(position.x)),
                              static_cast<float>(static_cast<int>(position.y)), corner == 1 ? 0.99F : 0,
                              corner == 2 ? 0.99F : 0, color};
    }
  }
}

void run(const Options& options) {
  if (!options.selects_workload("cpu/mesh") || !options.selects_peer("sdl2")) return;
  ImageData texels({32, 32});
  for (int i = 0; i < 32 * 32; ++i) texels.pixels()[i] = {120 + i % 32 * 4, 120 + i / 32 * 4, 200, 220};
  std::vector<Vertex> vertices(3 * std::size_t{triangle_count});
  std::vector<std::uint32_t> indices(vertices.size());
  std::iota(indices.begin(), indices.end(), 0);

  Canvas canvas(size);
  canvas.set_image_smoothing_enabled(false);
  const auto ours = [&, image = Image(texels)] {
    canvas.clear("black");
    canvas.draw_mesh(vertices, indices, image);
    canvas.flush();
  };

  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_ARGB8888);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
  SDL_Surface* source =
      SDL_CreateRGBSurfaceWithFormatFrom(texels.pixels().data(), 32, 32, 32, 128, SDL_PIXELFORMAT_RGBA32);
  SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, source);
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
  const auto theirs = [&] {
    const Vertex& first = vertices[0];
    SDL_RenderClear(renderer);
    SDL_RenderGeometryRaw(renderer, texture, &first.x, sizeof first, reinterpret_cast<const SDL_Color*>(&first.color),
                          sizeof first, &first.u, sizeof first, 3 * triangle_count, indices.data(), 3 * triangle_count,
                          4);
    SDL_RenderFlush(renderer);
  };

  Random random(options.seed);
  const Row row =
      time_alternating(options, "cpu/mesh", "sdl2", [&] { scatter_triangles(vertices, random); }, ours, theirs);
  ours();
  ImageData picture(size);
  SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels().data(), 4 * size.width);
  if (check_pictures(options, row, canvas.snapshot().data(), picture)) report_row(options, row);
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(source);
  SDL_FreeSurface(surface);
}

const Suite suite(run);

}  // namespace
}  // namespace bench
