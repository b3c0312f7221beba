// BMFont, as text, XML and JSON.
#include "lutin/bitmap_font.hpp"

#include "fuzz/input_files.hpp"
#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::bitmap_font(std::string_view input) {
  InputFiles files(input);
  const BitmapFont font = BitmapFont::load("0", files);
  Canvas canvas(32, 32);
  font.draw(canvas, "AB?\né", {16, 16}, {.align = {0.5, 0.5}});
  static_cast<void>(font.measure(input));
  static_cast<void>(canvas.snapshot());
}
