#include "lutin/standard_keys.hpp"

#include <utility>

#include "lutin/app.hpp"

namespace lutin {

StandardKeys::StandardKeys(Game& game, std::vector<KeyHint> game_hints, const StandardWords& words)
    : game_(game), hints_(std::move(game_hints)) {
  hints_.push_back({game.app.label(Key::p), words.pause});
  hints_.push_back({game.app.label(Key::r), words.restart});
  hints_.push_back({game.app.label(Key::escape), words.quit});
  paused_hints_ = hints_;
  paused_hints_[hints_.size() - 3] = {game.app.label(Key::p), words.resume, true};
}

void StandardKeys::update(const Input& input) {
  if (input.pressed(Key::p)) game_.paused = !game_.paused;
  if (input.pressed(Key::r)) game_.app.restart();
  if (input.pressed(Key::escape)) game_.app.quit();
}

void StandardKeys::draw(Canvas& canvas, std::optional<double> top) const {
  constexpr double height = 26;
  const Rect bar(0, top.value_or(canvas.height() - height), canvas.width(), height);
  canvas.save();
  canvas.reset_transform();
  canvas.set_fill_style(Color(18, 20, 27, 170));
  canvas.fill_rect(bar);
  draw_key_hints(canvas, game_.paused ? paused_hints_ : hints_, bar);
  canvas.restore();
}

}  // namespace lutin
