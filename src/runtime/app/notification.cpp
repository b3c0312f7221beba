#include "runtime/app/notification.hpp"

#include <algorithm>
#include <utility>

#include "lutin/widget_style.hpp"

namespace lutin::detail {
namespace {

constexpr Nanoseconds display_time = 10 * one_second;
constexpr double padding = 8;

}  // namespace

void Notification::update(std::string new_message, Nanoseconds now) {
  if (!new_message.empty()) {
    message_ = std::move(new_message);
    expiry_time_ = now + display_time;
  } else if (now >= expiry_time_) {
    message_.clear();
  }
}

void Notification::draw(Canvas& canvas, Vec2 window_size) const {
  if (!is_visible()) return;
  const Wrap wrap{.width = std::max(1.0, window_size.x - 2 * padding)};
  WidgetStyle::get_default().apply_font(canvas);
  canvas.set_text_align(TextAlign::left);
  canvas.set_text_baseline(TextBaseline::top);
  canvas.set_fill_style(Color(140, 28, 28));
  canvas.fill_rect(0, 0, window_size.x, canvas.measure_paragraph(message_, wrap).y + 2 * padding);
  canvas.set_fill_style("white");
  canvas.fill_paragraph(message_, {padding, padding}, wrap);
}

}  // namespace lutin::detail
