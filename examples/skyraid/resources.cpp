#include "resources.hpp"

#include <algorithm>

namespace raid {

std::vector<Preload> Resources::get_preloads() {
  std::vector<Preload> preloads = {"skyraid/noon.jpg", "skyraid/dusk.jpg", "skyraid/night.jpg"};
  for (const std::string name : {"far", "near", "plane", "foes", "boss", "prizes", "shot", "bullet", "puff"}) {
    preloads.emplace_back("skyraid/" + name + ".png");
  }
  for (const std::string name : {"shot", "hit", "boom", "blast", "coin", "prize", "hurt", "alarm", "move", "choose"}) {
    preloads.push_back(Preload::of<Sound>("skyraid/" + name + ".ogg"));
  }
  for (const std::string name : {"theme", "tempest"})
    preloads.push_back(Preload::of<Music>("skyraid/" + name + ".ogg"));
  preloads.push_back(Preload::of<Effect>("skyraid/shockwave.glsl"));
  return preloads;
}

Background::Background(Assets& assets)
    : sky_images{assets.image("skyraid/noon.jpg"), assets.image("skyraid/dusk.jpg"), assets.image("skyraid/night.jpg")},
      far_layer{.image = assets.image("skyraid/far.png")},
      near_layer{.image = assets.image("skyraid/near.png")} {}

void Background::step(double dt) {
  constexpr Color tints[] = {{255, 255, 255}, {236, 164, 168}, {62, 66, 122}};
  const int keyframe_index = std::min(static_cast<int>(time_of_day), 1);
  far_layer.tint = near_layer.tint =
      lerp(tints[keyframe_index], tints[keyframe_index + 1], time_of_day - keyframe_index);
  far_layer.speed = 50 * speed;
  near_layer.speed = 170 * speed;
  far_layer.step(dt);
  near_layer.step(dt);
}

void Background::draw(Canvas& canvas, const Frame& frame) const {
  const int keyframe_index = static_cast<int>(time_of_day);
  canvas.draw_image(sky_images[keyframe_index], {0, 0});
  if (time_of_day > keyframe_index)
    canvas.draw_image(sky_images[keyframe_index + 1], {0, 0}, {.alpha = time_of_day - keyframe_index});
  far_layer.draw(canvas, frame);
  near_layer.draw(canvas, frame);
}

void draw_shadowed_text(Canvas& canvas, std::string_view text, Vec2 position, std::string_view font, TextAlign align,
                        Color color) {
  canvas.set_font(font);
  canvas.set_text_align(align);
  canvas.set_text_baseline(TextBaseline::middle);
  canvas.set_fill_style(Color(24, 16, 48, color.a * 2 / 3));
  canvas.fill_text(text, position + Vec2(2, 2));
  canvas.set_fill_style(color);
  canvas.fill_text(text, position);
}

}  // namespace raid
