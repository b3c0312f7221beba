#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/numbers.hpp"
#include "lutin/input.hpp"
#include "lutin/widgets.hpp"

namespace lutin {
namespace {

/// Twelve significant digits hide the rounding error that steps of 0.1 accumulate.
std::string format_number(double value) { return fmt::format("{:.12g}", value + 0.0); }

}  // namespace

NumberField::NumberField(std::string label_text, const Rect& bounds, double initial_value, double min_value,
                         double max_value)
    : box(bounds), value(initial_value), min(min_value), max(max_value), field_(std::move(label_text), bounds) {
  field_.allowed = "0123456789.,-";
  field_.max_length = 24;
}

void NumberField::sync_field() const {
  field_.box = box;
  field_.text = format_number(value);
}

void NumberField::parse_value(std::string text) {
  if (text == format_number(value)) return;  // Unedited text may be a rounded form of `value`.
  std::ranges::replace(text, ',', '.');      // Many numeric keypads have a decimal comma.
  if (const auto number = detail::parse_number<double>(text)) value = std::max(min, std::min(*number, max));
}

bool NumberField::update(const Input& input) {
  const double previous_value = value;
  sync_field();
  if (field_.update(input)) parse_value(field_.text);
  const int step_count =
      static_cast<int>(input.repeated(Key::arrow_up)) - static_cast<int>(input.repeated(Key::arrow_down));
  if (focused() && step_count != 0) {
    field_.accept();
    parse_value(field_.text);
    parse_value(format_number(value + step_count * step));
    sync_field();
    field_.focus();
  }
  return value != previous_value;
}

void NumberField::draw(Canvas& canvas, const WidgetStyle& style) const {
  sync_field();
  field_.draw(canvas, style);
}

}  // namespace lutin
