#pragma once

#include <utility>

#include "lutin/sheet.hpp"

namespace lutin {

/// The playback state of a clip: the clip and the current time within it.
class Animation {
 public:
  /// Starts at the first frame of `clip`.
  explicit Animation(Clip clip) : clip_(std::move(clip)) {}

  /// Starts `clip` from its first frame, unless it equals the current clip, so it can be called in every tick.
  void play(const Clip& clip);
  /// Rewinds to the first frame.
  void restart() { time_ = 0; }
  /// Advances by `dt` seconds. Scale `dt` to change the playback speed.
  void step(double dt);

  /// The current clip.
  [[nodiscard]] const Clip& clip() const& { return clip_; }
  /// The index of the current frame in the sheet.
  [[nodiscard]] int frame() const { return clip_.frame_at(time_); }
  /// The sprite of the current frame.
  [[nodiscard]] const Sprite& sprite() const& { return clip_.at(time_); }
  /// Whether the clip has played to its end. Always false for a clip that loops forever.
  [[nodiscard]] bool finished() const;

  // A temporary returns copies, so that no reference dangles.
  [[nodiscard]] Clip clip() const&& { return clip_; }
  [[nodiscard]] Sprite sprite() const&& { return sprite(); }

 private:
  Clip clip_;
  double time_ = 0;
};

}  // namespace lutin
