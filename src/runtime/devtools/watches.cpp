#include "lutin/watches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/value.hpp"
#include "lutin/error.hpp"

namespace lutin {

Value& Watches::add(std::string_view name, std::string_view suffix) {
  if (count_ == slots_.size()) slots_.emplace_back();
  NamedValue& slot = slots_[count_++];
  slot.name.assign(name).append(suffix);
  return slot.value;
}

void Watches::operator()(std::string_view name, std::string_view text) {
  Value& value = add(name, {});
  value.kind_ = Value::Kind::text;
  value.integer_ = 0;
  value.number_ = 0;
  value.text_.assign(text);
}

void Watches::operator()(std::string_view name, Vec2 point) {
  add(name, ".x") = point.x;
  add(name, ".y") = point.y;
}

bool Watches::has(std::string_view name) const {
  return std::ranges::any_of(all(), [&](const NamedValue& watch) { return watch.name == name; });
}

const Value& Watches::operator[](std::string_view name) const {
  for (std::size_t i = count_; i-- > 0;) {
    if (slots_[i].name == name) return slots_[i].value;
  }
  throw Error(fmt::format("there is no watch '{}'. The watches are: {}", name,
                          detail::join_names(all(), [](const NamedValue& watch) { return watch.name; })));
}

std::span<const NamedValue> Watches::all() const { return {slots_.data(), count_}; }

}  // namespace lutin
