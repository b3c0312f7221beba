#include "graphics/text/style.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/css.hpp"

namespace lutin::detail {
namespace {

constexpr auto spacing_units =
    std::to_array<std::string_view>({"px", "em", "rem", "ex", "ch", "cap", "ic", "pt", "pc", "in", "cm", "mm", "q"});

/// The first three subtags of `tag`, up to one that is not 2 to 8 letters.
std::string_view get_leading_subtags(std::string_view tag) {
  const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
  std::size_t length = 0;
  for (std::size_t count = 0, start = 0; count < 3 && start < tag.size(); ++count, start = length + 1) {
    const std::string_view subtag = tag.substr(start, tag.find_first_of("-_.", start) - start);
    if (subtag.size() < 2 || subtag.size() > 8 || !std::ranges::all_of(subtag, is_letter)) break;
    length = start + subtag.size();
  }
  return tag.substr(0, length);
}

}  // namespace

Language parse_language(std::string_view tag) { return {std::string(tag), std::string(get_leading_subtags(tag))}; }

std::optional<Spacing> parse_spacing(std::string_view text) {
  CssScanner css(text);
  const std::optional<Quantity> length = css.take_quantity();
  if (!length || !css.at_end()) return std::nullopt;
  if (length->unit.empty() && length->value == 0) return Spacing();
  const std::optional<std::size_t> unit = find_keyword(length->unit, spacing_units);
  if (!unit) return std::nullopt;
  return Spacing{static_cast<float>(length->value), static_cast<std::uint8_t>(*unit)};
}

std::string serialize(Spacing spacing) { return fmt::format("{:g}{}", spacing.value, spacing_units.at(spacing.unit)); }

double to_pixels(Spacing spacing, const FontUnits& units) {
  const std::string_view unit = spacing_units.at(spacing.unit);
  if (unit == "ex") return spacing.value * units.ex;
  if (unit == "ch") return spacing.value * units.ch;
  if (unit == "cap") return spacing.value * units.cap;
  return Quantity{spacing.value, unit == "ic" ? "em" : unit}.pixels(units.em).value_or(0);
}

}  // namespace lutin::detail
