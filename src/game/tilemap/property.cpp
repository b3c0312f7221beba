#include "lutin/property.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "core/not_found_error.hpp"

namespace lutin {

void Property::require_kind(Kind kind) const {
  static constexpr std::array kind_names = {"unset",   "true or false", "a number", "text",
                                            "a color", "a point",       "a list",   "a group"};
  if (kind_ == kind) return;
  throw Error(fmt::format("property \"{}\" is {}, not {}", name_, kind_names[static_cast<std::size_t>(kind_)],
                          kind_names[static_cast<std::size_t>(kind)]));
}

bool Property::boolean() const {
  require_kind(Kind::boolean);
  return numbers_.x != 0;
}

double Property::get_integer_in_range(double min, double end) const {
  const double value = number();
  if (value != std::floor(value) || value < min || value >= end) {
    throw Error(
        fmt::format("property \"{}\" must be an integer >= {:.0f} and < {:.0f}, got {}", name_, min, end, value));
  }
  return value;
}

float Property::convert_to_float() const {
  const double value = number();
  if (std::isfinite(value) && std::abs(value) > std::numeric_limits<float>::max())
    throw Error(fmt::format("property \"{}\" must be in the range of a float, got {}", name_, value));
  return static_cast<float>(value);
}

int Property::integer() const { return convert_to_integer<int>(); }

double Property::number() const {
  require_kind(Kind::number);
  return numbers_.x;
}

const std::string& Property::text() const& {
  require_kind(Kind::text);
  return text_;
}

Color Property::color() const {
  require_kind(Kind::color);
  return color_;
}

Vec2 Property::point() const {
  require_kind(Kind::point);
  return numbers_;
}

const Property* Property::find(std::string_view name) const& {
  const auto found = std::ranges::find(items_, name, &Property::name_);
  return found == items_.end() ? nullptr : &*found;
}

const Property& Property::operator[](std::string_view name) const& {
  if (const Property* found = find(name)) return *found;
  throw detail::make_not_found_error(name_.empty() ? "the object" : '"' + name_ + '"', "property", name, items_,
                                     &Property::name_);
}

void Property::add(std::string_view name, Property value) {
  value.name_ = name;
  items_.push_back(std::move(value));
}

void Property::set(std::string_view name, Property value) {
  const auto found = std::ranges::find(items_, name, &Property::name_);
  if (found == items_.end()) return add(name, std::move(value));
  value.name_ = name;
  *found = std::move(value);
}

void Property::inherit(const Property& defaults) {
  if (kind_ != Kind::group || defaults.kind_ != Kind::group || defaults.items_.empty()) return;
  items_.reserve(items_.size() +
                 defaults.items_.size());  // Prevents reallocation, which would invalidate the keys below.
  std::unordered_map<std::string_view, Property*> members_by_name;
  for (Property& member : items_) members_by_name.try_emplace(member.name_, &member);
  for (const Property& member : defaults.items_) {
    if (const auto found = members_by_name.find(member.name_); found != members_by_name.end()) {
      found->second->inherit(member);
    } else {
      items_.push_back(member);
    }
  }
}

std::span<const Property> Property::items() const& { return items_; }

detail::OwnedRange<Property> Property::items() const&& { return detail::OwnedRange<Property>(items_); }

std::unique_ptr<const Property> Property::find(std::string_view name) const&& {
  const Property* found = find(name);
  return found != nullptr ? std::make_unique<const Property>(*found) : nullptr;
}

}  // namespace lutin
