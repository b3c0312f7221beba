#pragma once

#include <string>

#include "lutin/canvas.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {

/// A message for the player, such as a failure to save, in a banner at the top of the window.
class Notification {
 public:
  /// Shows `new_message`, unless it is empty, and hides a message that has expired.
  void update(std::string new_message, Nanoseconds now);
  [[nodiscard]] bool is_visible() const { return !message_.empty(); }
  /// `window_size` is in the units of `canvas`.
  void draw(Canvas& canvas, Vec2 window_size) const;

 private:
  std::string message_;
  Nanoseconds expiry_time_ = 0;
};

}  // namespace lutin::detail
