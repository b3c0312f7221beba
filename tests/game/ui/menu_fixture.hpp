#pragma once

#include <gtest/gtest.h>

#include <lutin/canvas.hpp>
#include <lutin/input.hpp>
#include <lutin/menu.hpp>
#include <lutin/random.hpp>
#include <memory>
#include <vector>

namespace lutin::test {

/// A menu with rows of 300 x 36 that start at the origin, on a canvas that fits five.
struct MenuFixture : testing::Test {
  using Kind = InputEvent::Kind;
  static constexpr Size canvas_size = {300, 190};

  static Menu make_menu() { return Menu({150, 0}); }
  static InputEvent move_to(double x, double y) { return {.kind = Kind::move, .value = {x, y}}; }

  void update() { menu->update({.input = input, .random = random, .dt = 0.01, .canvas_size = canvas_size}); }
  void send(const std::vector<InputEvent>& events) {
    input.next_tick();
    for (const InputEvent& event : events) input.apply(event);
    update();
  }
  void tap(Key key) { send({{.kind = Kind::key_press, .key = key}, {.kind = Kind::key_release, .key = key}}); }
  void click(double x, double y) { send({move_to(x, y), press, release}); }
  void turn_wheel(double notches) { send({{.kind = Kind::wheel, .value = {0, notches}}}); }
  [[nodiscard]] ImageData draw() const {
    Canvas canvas(canvas_size);
    menu->draw(canvas);
    return canvas.snapshot().data();
  }

  const InputEvent press{.kind = Kind::mouse_press};
  const InputEvent release{.kind = Kind::mouse_release};
  std::unique_ptr<Menu> menu = std::make_unique<Menu>(make_menu());
  Input input;
  Random random;
};

}  // namespace lutin::test
