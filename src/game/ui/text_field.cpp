#include <algorithm>
#include <cmath>
#include <utility>

#include "game/ui/graphemes.hpp"
#include "game/ui/widget_helpers.hpp"

namespace lutin {
namespace {

using detail::count_graphemes;
using detail::find_grapheme_end;
using detail::find_previous_boundary;
using Kind = InputEvent::Kind;

constexpr double padding = 6;

/// `typed` without control characters and, unless `allowed` is empty, without graphemes that are not in `allowed`.
std::string filter_text(std::string_view typed, std::string_view allowed) {
  std::string result;
  while (!typed.empty()) {
    const std::string_view grapheme = typed.substr(0, find_grapheme_end(typed, 0));
    typed.remove_prefix(grapheme.size());
    const bool is_control = static_cast<unsigned char>(grapheme[0]) < ' ' || grapheme[0] == '\x7f';
    if (!is_control && (allowed.empty() || allowed.contains(grapheme))) result += grapheme;
  }
  return result;
}

/// The first grapheme boundary at or after `offset`. An edit can join the text on both sides of the caret.
std::size_t align_to_boundary(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : find_grapheme_end(text, find_previous_boundary(text, offset));
}

}  // namespace

void TextField::focus() {
  draft_ = text;
  caret_ = text.size();
  is_all_selected_ = true;
}

void TextField::accept() {
  if (!draft_) return;
  text = *std::exchange(draft_, {});
  is_accepted_ = true;
}

bool TextField::update(const Input& input) {
  is_accepted_ = false;
  was_focused_ = focused();
  detail::for_each_event_with_pointer(input, [&](const InputEvent& event, Vec2 pointer) {
    if (event.kind == Kind::mouse_press && event.button == Mouse::left) {
      accept();
      if (box.contains(pointer)) focus();
    } else if (focused() && event.kind == Kind::text) {
      insert_text(event.text);
    } else if (focused() && event.kind == Kind::compose) {
      composition_ = event.text;
    } else if (focused() && composition_.empty() && (event.kind == Kind::key_press || event.kind == Kind::key_repeat)) {
      handle_key(event.key);  // During composition, keys belong to the input method (IME).
    }
  });
  if (!focused()) composition_.clear();
  return is_accepted_;
}

void TextField::erase_range(std::size_t from, std::size_t to) {
  if (std::exchange(is_all_selected_, false)) {
    from = 0;
    to = draft_->size();
  }
  draft_->erase(from, to - from);
  caret_ = align_to_boundary(*draft_, from);
}

void TextField::insert_text(std::string_view typed) {
  composition_.clear();
  const std::string inserted = filter_text(typed, allowed);
  if (inserted.empty()) return;
  erase_range(caret_, caret_);
  // The text before the caret is counted with the insertion, which may extend its last grapheme.
  std::string prefix = draft_->substr(0, caret_) + inserted;
  const std::string_view suffix = std::string_view(*draft_).substr(caret_);
  std::size_t prefix_end = 0;
  for (auto count = static_cast<std::ptrdiff_t>(count_graphemes(suffix)); count < max_length; ++count) {
    prefix_end = find_grapheme_end(prefix, prefix_end);
    if (prefix_end == prefix.size()) break;
  }
  prefix_end = std::max(prefix_end, caret_);
  prefix.resize(prefix_end);
  draft_ = prefix.append(suffix);
  caret_ = align_to_boundary(*draft_, prefix_end);
}

void TextField::handle_key(Key key) {
  const std::size_t before = find_previous_boundary(*draft_, caret_);
  const std::size_t after = find_grapheme_end(*draft_, caret_);
  switch (key) {
    case Key::enter:
    case Key::numpad_enter:
    case Key::tab: return accept();
    case Key::escape: return draft_.reset();
    case Key::backspace: return erase_range(before, caret_);
    case Key::delete_forward: return erase_range(caret_, after);
    case Key::arrow_left: caret_ = is_all_selected_ ? 0 : before; break;
    case Key::arrow_right: caret_ = after; break;
    case Key::home: caret_ = 0; break;
    case Key::end: caret_ = draft_->size(); break;
    default: return;
  }
  is_all_selected_ = false;
}

void TextField::draw(Canvas& canvas, const WidgetStyle& style) const {
  const detail::ScopedTextStyle text_style(canvas, style, TextAlign::left);
  canvas.set_fill_style(style.label);
  if (!label.empty()) canvas.fill_text(label, box.x, box.y - 9);
  detail::fill_box(canvas, box, focused() ? style.accent : style.face);
  detail::fill_box(canvas, box.inset(1), style.panel);

  const Rect line = {box.x + padding, box.y + 4, box.width - 2 * padding, box.height - 8};
  std::string composed;
  std::string_view visible_text = focused() ? *draft_ : text;
  const std::size_t caret = is_all_selected_ && !composition_.empty() ? 0 : caret_;
  if (!composition_.empty())
    visible_text = composed.assign(is_all_selected_ ? "" : visible_text).insert(caret, composition_);
  if (focused()) {
    // Text wider than the field is compressed horizontally, so offsets within it are scaled too.
    const double scale_x = std::min(1.0, line.width / std::max(1.0, canvas.measure_text(visible_text).width));
    const auto get_x = [&](std::size_t offset) {
      return line.x + canvas.measure_text(visible_text.substr(0, offset)).width * scale_x;
    };
    const double x = get_x(caret + composition_.size());
    if (is_all_selected_ && composition_.empty() && !visible_text.empty()) {
      detail::fill_box(canvas, {line.x - 1, line.y, x - line.x + 2, line.height}, style.accent.with_alpha(0.45));
    } else {
      detail::fill_box(canvas, {get_x(caret), line.bottom() - 1, x - get_x(caret), 1}, style.accent);
      detail::fill_box(canvas, {std::ceil(x), line.y, 1, line.height}, style.text);
    }
  }
  canvas.set_fill_style(style.text);
  canvas.fill_text(visible_text, line.x, std::round(box.center().y) + 1, line.width);
}

}  // namespace lutin
