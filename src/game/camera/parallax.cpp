#include "lutin/parallax.hpp"

#include <cmath>

#include "lutin/canvas.hpp"

namespace lutin {
namespace {

/// The distance after which the layer repeats along each axis, or 0 if it does not.
Size get_period(const Parallax& layer) {
  const bool repeats_both_axes = layer.repetition == Repetition::repeat;
  return {repeats_both_axes || layer.repetition == Repetition::repeat_x ? layer.image.width() : 0,
          repeats_both_axes || layer.repetition == Repetition::repeat_y ? layer.image.height() : 0};
}

/// Wraps `position` into (-`period`, 0]. `fmod` is exact, so large positions lose no precision.
double wrap_to_first_tile(double position, int period) {
  if (period == 0) return position;
  const double remainder = std::fmod(position, period);
  return remainder > 0 ? remainder - period : remainder;
}

double count_tiles(double first_tile, int period, double view) {
  return period == 0 ? 1 : std::ceil((view - first_tile) / period);
}

}  // namespace

void Parallax::step(double dt) {
  const Size period = get_period(*this);
  const Vec2 unwrapped = offset + direction * speed * dt;
  internal_motion.record_step(offset, unwrapped, 0);
  offset = {wrap_to_first_tile(unwrapped.x, period.width), wrap_to_first_tile(unwrapped.y, period.height)};
  // Shifting the whole step by the wrapped periods keeps the interpolation continuous.
  const auto shift_step = [](detail::InterpolatedScalar& scalar, double to) {
    scalar = {scalar.from + (to - scalar.to), to, scalar.start + (to - scalar.to)};
  };
  shift_step(internal_motion.x, offset.x);
  shift_step(internal_motion.y, offset.y);
}

void Parallax::draw(Canvas& canvas, const Frame& frame) const {
  const std::optional<Transform> to_world = canvas.get_transform().inverse();
  if (!to_world) return;
  const Rect view = to_world->bounds(canvas.bounds());
  const Size period = get_period(*this);
  const Vec2 free_space = view.size() - image.size();
  const Vec2 scroll_offset = internal_motion.interpolate_position(offset, frame, period);
  const double x = free_space.x * align.x + scroll_offset.x - view.x * follow.x;
  const double y = free_space.y * align.y + scroll_offset.y - view.y * follow.y;
  if (!std::isfinite(x) || !std::isfinite(y)) return;

  const Vec2 first_tile(wrap_to_first_tile(x, period.width), wrap_to_first_tile(y, period.height));
  const double column_count = count_tiles(first_tile.x, period.width, view.width);
  const double row_count = count_tiles(first_tile.y, period.height, view.height);
  // At a very low zoom the tiles are smaller than pixels, and their count is unbounded.
  if (column_count * row_count > 4.0 * canvas.width() * canvas.height()) return;
  for (int row = 0; row < row_count; ++row) {
    for (int column = 0; column < column_count; ++column) {
      canvas.draw_image(image, view.position() + first_tile + Vec2(column * period.width, row * period.height),
                        {.tint = tint});
    }
  }
}

}  // namespace lutin
