#include <SFML/Graphics.hpp>

#include "game.hpp"

int main(int argc, char** argv) {
  sf::RenderWindow window(sf::VideoMode(game::width, game::height), "SFML");
  window.setFramerateLimit(60);
  unsigned char pixels[4 * game::sprite_size * game::sprite_size];
  game::paint_ball(pixels);
  sf::Texture texture;
  texture.create(game::sprite_size, game::sprite_size);
  texture.update(pixels);
  sf::Sprite ball(texture);
  for (int frame = 0; frame < game::parse_frame_count(argc, argv); ++frame) {
    for (sf::Event event{}; window.pollEvent(event);) {
    }
    window.clear({24, 28, 40});
    for (int i = 0; i < game::sprite_count; ++i) {
      ball.setPosition(static_cast<float>(game::get_sprite_x(i, frame)),
                       static_cast<float>(game::get_sprite_y(i, frame)));
      window.draw(ball);
    }
    window.display();
  }
}
