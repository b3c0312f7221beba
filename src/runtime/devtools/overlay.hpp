#pragma once

#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "lutin/input.hpp"
#include "lutin/watches.hpp"
#include "lutin/widgets.hpp"
#include "runtime/devtools/frame_stats.hpp"
#include "runtime/devtools/tunables.hpp"

namespace lutin::detail {

/// What the overlay shows.
struct OverlayContent {
  const Tunables& tunables;
  const Watches& watches;
  const Timings& timings;
  std::int64_t tick_count = 0;
  Size window_size;  ///< In points.
  bool is_frozen = false;
};

/// The debug panel that F3 shows: timings, watches, and a widget for each tunable. It has an Input of its own, so that
/// it works while the game is frozen, and reaches a recording only as `set` lines.
class Overlay {
 public:
  /// Returns whether the overlay has consumed `event`, so that the game should not receive it.
  bool handle_event(const InputEvent& event, const OverlayContent& content);
  /// Returns the edits of tunables since the last call.
  [[nodiscard]] std::vector<Assignment> take_assignments() { return std::exchange(assignments_, {}); }
  void draw(Canvas& canvas, const OverlayContent& content);

 private:
  struct Row {
    std::shared_ptr<TunableSlot> slot;
    Value displayed_value;  ///< The tunable's value when the widget was created.
    std::variant<NumberField, TextField, Button> widget;
  };

  [[nodiscard]] static Row make_row(const std::shared_ptr<TunableSlot>& slot);
  void update_layout(const OverlayContent& content);
  void update_row(Row& row);
  [[nodiscard]] bool is_editing() const;

  Input input_;
  std::vector<Row> rows_;
  std::vector<Assignment> assignments_;
  Rect panel_;
  double scroll_offset_ = 0;
};

}  // namespace lutin::detail
