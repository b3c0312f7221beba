#include <fmt/core.h>

#include <SFML/Graphics.hpp>
#include <SFML/Window/Context.hpp>
#include <cstring>
#include <numbers>
#include <stdexcept>

#include "gl/backend.hpp"

namespace bench {
namespace {

sf::Color convert_color(lutin::Color c) { return {c.r, c.g, c.b, c.a}; }

class SfmlBackend final : public GlBackend {
 public:
  explicit SfmlBackend(const Scene& scene) : scene_(scene), textures_(scene.images.size()) {
    const Workload& workload = scene.workload;
    if (!target_.create(workload.canvas.width, workload.canvas.height) || !font_.loadFromFile(BENCH_FONT)) {
      throw std::runtime_error("SFML: cannot create the render texture or load the font");
    }
    for (std::size_t i = 0; i < textures_.size(); ++i) {
      const lutin::ImageData data = workload.kind == Kind::dots ? make_disc_image(workload) : scene.images[i];
      textures_[i].create(data.width(), data.height());
      textures_[i].update(reinterpret_cast<const sf::Uint8*>(data.pixels().data()));
      textures_[i].setSmooth(true);
      sf::Sprite& sprite = sprites_.emplace_back(textures_[i]);
      if (workload.kind != Kind::sprites) sprite.setOrigin(sf::Vector2f(textures_[i].getSize()) / 2.F);
    }
    texts_.resize(scene.lines.size(), sf::Text("", font_, workload.size));
    cached_lines_.resize(scene.lines.size());
    if (!is_bulk(workload)) return;
    vertices_.resize(4 * scene.items.size());
    for (std::size_t i = 0; i < vertices_.size(); ++i) vertices_[i].texCoords = get_corner_offset(i % 4);
  }

  void draw() override {
    target_.clear(convert_color(background_color));
    if (is_bulk(scene_.workload)) {
      draw_array();
    } else if (scene_.workload.kind == Kind::text) {
      draw_text();
    } else {
      draw_sprites();
    }
    target_.display();
  }

  lutin::ImageData read_pixels() override {
    const sf::Image image = target_.getTexture().copyToImage();
    lutin::ImageData data(scene_.workload.canvas);
    std::memcpy(static_cast<void*>(data.pixels().data()), image.getPixelsPtr(), data.pixels().size_bytes());
    return data;
  }

  void* get_proc_address(const char* name) override { return reinterpret_cast<void*>(sf::Context::getFunction(name)); }

  [[nodiscard]] std::string get_details() const override {
    return vertices_.empty()
               ? ""
               : fmt::format("vertices: {:.2f} MB", static_cast<double>(vertices_.size() * sizeof(sf::Vertex)) / 1e6);
  }

 private:
  [[nodiscard]] sf::Vector2f get_corner_offset(std::size_t index) const {
    const auto size = static_cast<float>(scene_.workload.size);
    return {index == 1 || index == 2 ? size : 0, index >= 2 ? size : 0};
  }

  void draw_array() {
    const std::array corners = {get_corner_offset(0), get_corner_offset(1), get_corner_offset(2), get_corner_offset(3)};
    sf::Vertex* vertex = vertices_.data();
    for (const Item& item : scene_.items) {
      for (const sf::Vector2f offset : corners) vertex++->position = sf::Vector2f(item.x, item.y) + offset;
    }
    target_.draw(vertices_.data(), vertices_.size(), sf::Quads, &textures_.front());
  }

  void draw_sprites() {
    const Kind kind = scene_.workload.kind;
    for (const Item& item : scene_.items) {
      sf::Sprite& sprite = sprites_[item.image];
      sprite.setPosition(item.x, item.y);
      if (kind == Kind::dots) sprite.setColor(convert_color(item.color));
      if (kind == Kind::rotated_sprites) {
        sprite.setRotation(item.a * 180 / std::numbers::pi_v<float>);
        sprite.setScale(item.b, item.b);
      }
      target_.draw(sprite);
    }
  }

  /// A line's vertices are cached until its text changes.
  void draw_text() {
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      const Item& item = scene_.items[i];
      if (cached_lines_[i] != scene_.lines[i]) texts_[i].setString(cached_lines_[i] = scene_.lines[i]);
      texts_[i].setFillColor(convert_color(item.color));
      texts_[i].setPosition(item.x, item.y - static_cast<float>(scene_.workload.size));
      target_.draw(texts_[i]);
    }
  }

  const Scene& scene_;
  sf::RenderTexture target_;
  sf::Font font_;
  std::vector<sf::Texture> textures_;
  std::vector<sf::Sprite> sprites_;
  std::vector<sf::Vertex> vertices_;
  std::vector<sf::Text> texts_;
  std::vector<std::string> cached_lines_;
};

}  // namespace

std::unique_ptr<GlBackend> make_backend(const Scene& scene) { return std::make_unique<SfmlBackend>(scene); }

}  // namespace bench
