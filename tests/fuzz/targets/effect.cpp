#include "lutin/effect.hpp"

#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::effect(std::string_view input) {
  const Effect compiled(input);
  Canvas canvas(4, 2);
  canvas.fill_rect(0, 0, 2, 2);
  canvas.apply_effect(compiled);
  static_cast<void>(canvas.snapshot());
}
