// Colors, fonts, filters and lengths.
#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::css(std::string_view input) {
  Canvas canvas(8, 8);
  canvas.set_fill_style(input);
  canvas.set_font(input);
  canvas.set_letter_spacing(input);
  canvas.set_filter(input);
  // A blur processes far beyond the canvas, which is too slow to run on every input.
  if (!input.contains('(') || input.size() % 64 == 0) canvas.fill_rect(1, 1, 4, 4);
  static_cast<void>(canvas.snapshot());

  // The serialized font must round-trip.
  Canvas other(1, 1);
  other.set_font(canvas.font());
  require(other.font() == canvas.font());
}
