#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::svg_path(std::string_view input) {
  const Path path(input);
  Canvas canvas(32, 32);
  canvas.fill(path);
  canvas.set_line_width(3);
  canvas.stroke(path);
  static_cast<void>(canvas.is_point_in_stroke(path, 9, 9));
  static_cast<void>(canvas.snapshot());
}
