#include "game/particles/local_origin.hpp"

#include "lutin/canvas.hpp"

namespace lutin::detail {

Vec2 translate_to_local_origin(Canvas& canvas) {
  const std::optional<Transform> to_world = canvas.get_transform().inverse();
  if (!to_world) return {};
  const Vec2 view_center = *to_world * canvas.bounds().center();
  const Vec2 origin(choose_local_origin(view_center.x), choose_local_origin(view_center.y));
  canvas.translate(origin);
  return origin;
}

}  // namespace lutin::detail
