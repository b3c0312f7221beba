#include "cpu/scene.hpp"

#include <algorithm>
#include <cmath>

#include "lutin/math.hpp"

namespace bench {
namespace {

using namespace lutin;

constexpr int atlas_tiles = 16;  ///< Per axis. The upper half is opaque, the lower half has alpha.

Color generate_color(Random& random, int alpha = 255) {
  const std::uint64_t bits = random.bits();
  return {static_cast<int>(bits & 255), static_cast<int>(bits >> 8 & 255), static_cast<int>(bits >> 16 & 255), alpha};
}

/// Returns pixel (`x`, `y`) of a shaded ball that is opaque except for a 2 px alpha ramp at its edge.
Color shade_ball_pixel(Color color, int size, int x, int y) {
  const double depth = size / 2.0 - std::hypot(x + 0.5 - size / 2.0, y + 0.5 - size / 2.0);
  const int light = 96 * (size - y) / size + 64 * (size - x) / size + 95;
  return {color.r * light / 255, color.g * light / 255, color.b * light / 255,
          static_cast<int>(255 * std::clamp(depth / 2, 0.0, 1.0))};
}

template <class Shade>
ImageData generate_image(Size size, Shade shade) {
  ImageData data(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) data.at(x, y) = shade(x, y);
  }
  return data;
}

/// Returns an opaque sky for `index` 0, and otherwise hills that leave half of the image transparent.
ImageData make_layer_image(Size size, int index, Color color) {
  return generate_image(size, [&](int x, int y) {
    const double ridge = size.height * (0.5 + 0.15 * std::sin(tau * (index + 1) * x / size.width));
    const int grain = (x / 8 + y / 8) % 2 * 16;
    const int alpha = index == 0 ? 255 : static_cast<int>(255 * std::clamp(y - ridge, 0.0, 1.0));
    return Color(color.r / 2 + grain, color.g / 2 + 100 * y / size.height, color.b / 2 + grain, alpha);
  });
}

ImageData make_atlas_image(int tile, Random& random) {
  std::array<Color, std::size_t{atlas_tiles} * atlas_tiles> colors;
  for (Color& color : colors) color = generate_color(random);
  return generate_image({atlas_tiles * tile, atlas_tiles * tile}, [&](int x, int y) {
    Color pixel = shade_ball_pixel(colors[y / tile * atlas_tiles + x / tile], tile, x % tile, y % tile);
    if (y / tile < atlas_tiles / 2) pixel.a = 255;
    return pixel;
  });
}

}  // namespace

Scene::Scene(const Workload& scene_workload, std::uint64_t seed) : workload(scene_workload), random_(seed) {
  const int size = workload.size;
  for (int i = 0; i < workload.images; ++i) {
    const Color color = generate_color(random_);
    if (workload.kind == Kind::layers) {
      images.push_back(make_layer_image(workload.canvas, i, color));
    } else if (workload.kind == Kind::tiles) {
      images.push_back(make_atlas_image(size, random_));
    } else {
      // Additive sprites are dim, so the canvas does not saturate to white.
      const Color shade = workload.state == State::lighter ? Color(color.r / 8, color.g / 8, color.b / 8)
                                                           : Color(color.r | 128, color.g | 64, color.b);
      images.push_back(generate_image({size, size}, [&](int x, int y) { return shade_ball_pixel(shade, size, x, y); }));
    }
  }
  advance();
}

void Scene::advance() {
  ++frame_;
  items.clear();
  switch (workload.kind) {
    case Kind::layers: return scroll_layers();
    case Kind::tiles: return scroll_tiles();
    case Kind::text: return generate_text_lines();
    default: return scatter_items();
  }
}

void Scene::scatter_items() {
  const Kind kind = workload.kind;
  const bool translucent = kind == Kind::rects || kind == Kind::fills || kind == Kind::strokes;
  const auto generate_float = [&](double low, double high) { return static_cast<float>(random_.uniform(low, high)); };
  const double size = workload.size;
  const double item_extent =
      kind == Kind::rotated_sprites || kind == Kind::dots || kind == Kind::discs || kind == Kind::lines ? 0 : size;
  curves.clear();
  for (int i = 0; i < workload.count; ++i) {
    Item item{.x = generate_float(0, workload.canvas.width / workload.zoom - item_extent),
              .y = generate_float(0, workload.canvas.height / workload.zoom - item_extent),
              .color = generate_color(random_, translucent ? 128 : 255),
              .image = static_cast<std::uint32_t>(random_.index(images.size()))};
    if (!workload.subpixel) {
      item.x = std::floor(item.x);
      item.y = std::floor(item.y);
    }
    if (kind == Kind::rotated_sprites) {
      item.a = generate_float(0, tau);
      item.b = generate_float(0.5, 2);
    }
    if (kind == Kind::rects) {
      item.a = generate_float(size / 8, size);
      item.b = generate_float(size / 8, size);
    }
    if (kind == Kind::lines) {
      item.a = generate_float(0, workload.canvas.width);
      item.b = generate_float(0, workload.canvas.height);
    }
    if (kind == Kind::fills || kind == Kind::strokes) {
      Curve& curve = curves.emplace_back();
      for (auto& point : curve) point = {item.x + generate_float(0, size), item.y + generate_float(0, size)};
      curve.back() = curve.front();
    }
    items.push_back(item);
  }
}

void Scene::scroll_layers() {
  const int width = workload.canvas.width;
  for (std::uint32_t i = 0; i < images.size(); ++i) {
    const auto x = static_cast<float>(-((frame_ + 100) * static_cast<int>(2 * i + 1) % width));
    items.push_back({.x = x, .image = i});
    items.push_back({.x = x + static_cast<float>(width), .image = i});
  }
}

void Scene::scroll_tiles() {
  const int tile = workload.size;
  const int half = atlas_tiles * atlas_tiles / 2;
  for (int depth = 0; depth < workload.count; ++depth) {
    for (int y = -(frame_ % tile); y * workload.zoom < workload.canvas.height; y += tile) {
      for (int x = -(frame_ * 3 % tile); x * workload.zoom < workload.canvas.width; x += tile) {
        const int index = random_.integer(0, half - 1) + (depth > 0 ? half : 0);
        const int atlas_row = index / atlas_tiles;
        items.push_back({.x = static_cast<float>(x),
                         .y = static_cast<float>(y),
                         .a = static_cast<float>(index % atlas_tiles * tile),
                         .b = static_cast<float>(atlas_row * tile)});
      }
    }
  }
}

void Scene::generate_text_lines() {
  const int length = 840 / workload.size;
  lines.resize(workload.count);
  for (int i = 0; i < workload.count; ++i) {
    std::string& line = lines[i];
    if (line.empty() || i % 10 == frame_ % 10) {
      line.clear();
      while (std::ssize(line) < length) {
        const bool starts_word = line.empty() || line.back() == ' ';
        line += !starts_word && random_.chance(0.2)
                    ? ' '
                    : static_cast<char>((starts_word && random_.chance(0.2) ? 'A' : 'a') + random_.integer(0, 25));
      }
    }
    items.push_back({.x = static_cast<float>(random_.integer(0, workload.canvas.width - 480)),
                     .y = static_cast<float>(random_.integer(workload.size, workload.canvas.height - 4)),
                     .color = generate_color(random_)});
  }
}

}  // namespace bench
