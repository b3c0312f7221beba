#include "graphics/text/font_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "core/css.hpp"
#include "core/utf8.hpp"

namespace lutin::detail {
namespace {

using Keywords = std::span<const std::string_view>;

/// Relative sizes resolve against the canvas's initial font size, since there is no parent element.
constexpr double parent_size = 10;

constexpr auto generic_families =
    std::to_array<std::string_view>({"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math"});
constexpr auto reserved_words =
    std::to_array<std::string_view>({"inherit", "initial", "unset", "revert", "revert-layer", "default"});
constexpr auto system_fonts =
    std::to_array<std::string_view>({"caption", "icon", "menu", "message-box", "small-caption", "status-bar"});
constexpr auto stretches =
    std::to_array<std::string_view>({"ultra-condensed", "extra-condensed", "condensed", "semi-condensed", "normal",
                                     "semi-expanded", "expanded", "extra-expanded", "ultra-expanded"});
constexpr auto size_names = std::to_array<std::string_view>(
    {"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large", "smaller", "larger"});
constexpr auto named_sizes =
    std::to_array<double>({9, 10, 13, 16, 18, 24, 32, 48, parent_size / 1.2, parent_size * 1.2});

std::optional<std::size_t> take_any_keyword(CssScanner& css, Keywords keywords) {
  CssScanner lookahead = css;
  const std::optional<std::size_t> found = find_keyword(lookahead.take_word(), keywords);
  if (found) css = lookahead;
  return found;
}

bool take_italic(CssScanner& css) {
  if (css.take_keyword("italic")) return true;
  if (!css.take_keyword("oblique")) return false;
  CssScanner lookahead = css;
  if (const auto angle = lookahead.take_quantity(); angle && !angle->unit.empty() && angle->degrees()) css = lookahead;
  return true;
}

std::optional<int> take_weight(CssScanner& css) {
  if (css.take_keyword("bold") || css.take_keyword("bolder")) return 700;
  if (css.take_keyword("lighter")) return 100;
  CssScanner lookahead = css;
  const std::optional<Quantity> number = lookahead.take_quantity();
  if (!number || !number->unit.empty() || number->value < 1 || number->value > 1000) return std::nullopt;
  css = lookahead;
  return static_cast<int>(number->value);
}

/// Parses style, variant, weight and stretch, in any order and at most once each. "normal" is valid for any of them.
void take_styles(CssScanner& css, FontRequest& font) {
  std::optional<int> weight;
  std::optional<std::size_t> stretch;
  for (int count = 0; count < 4; ++count) {
    if (css.take_keyword("normal")) continue;
    if (!font.italic && take_italic(css)) {
      font.italic = true;
    } else if (font.caps == FontVariantCaps::normal && css.take_keyword("small-caps")) {
      font.caps = FontVariantCaps::small_caps;
    } else if (const auto number = weight ? std::nullopt : take_weight(css)) {
      weight = number;
    } else if (!stretch) {
      stretch = take_any_keyword(css, stretches);
    }
  }
  if (weight) font.weight = *weight;
  if (stretch) font.stretch = static_cast<FontStretch>(*stretch);
}

std::optional<double> to_size(const Quantity& size) {
  if (size.value < 0) return std::nullopt;
  return size.unit == "%" ? size.value * parent_size / 100 : size.pixels(parent_size);
}

std::optional<double> take_size(CssScanner& css) {
  if (const auto name = take_any_keyword(css, size_names)) return named_sizes.at(*name);
  const std::optional<Quantity> size = css.take_quantity();
  return size ? to_size(*size) : std::nullopt;
}

/// Skips the line height, which the canvas ignores. Returns false if it is invalid, which invalidates the shorthand.
bool skip_line_height(CssScanner& css) {
  if (!css.take('/') || css.take_keyword("normal")) return true;
  const std::optional<Quantity> height = css.take_quantity();
  return height && height->value >= 0 && (height->unit.empty() || to_size(*height));
}

std::string unescape(std::string_view text) {
  std::string unescaped;
  while (!text.empty()) {
    const bool escaped = text.front() == '\\';
    if (escaped) text.remove_prefix(1);
    std::uint32_t code_point = 0;
    const std::string_view digits = text.substr(0, escaped ? 6 : 0);
    const auto digit_count =
        std::from_chars(digits.data(), digits.data() + digits.size(), code_point, 16).ptr - digits.data();
    if (digit_count > 0) {
      append_utf8(code_point, unescaped);
      text.remove_prefix(static_cast<std::size_t>(digit_count));
      if (!text.empty() && is_css_space(text.front())) text.remove_prefix(1);
    } else if (!text.empty()) {
      unescaped += text.front() != '\0' ? text.substr(0, 1) : "\ufffd";  // CSS maps NUL, escaped or not, to U+FFFD.
      text.remove_prefix(1);
    }
  }
  return unescaped;
}

std::optional<Family> take_family(CssScanner& css) {
  if (const auto quoted = css.take_string()) return Family{unescape(*quoted)};
  if (const auto generic = take_any_keyword(css, generic_families)) {
    return Family{std::string(generic_families.at(*generic)), true};
  }
  std::string name(css.take_word());
  for (std::string_view word = css.take_word(); !word.empty(); word = css.take_word()) (name += ' ') += word;
  if (name.empty() || find_keyword(name, reserved_words)) return std::nullopt;
  return Family{std::move(name)};
}

std::string serialize(const Family& family) {
  const std::string& name = family.name;
  const bool is_identifier = !name.empty() && !name.starts_with("--") && CssScanner(name).take_word() == name;
  if (family.generic ||
      (is_identifier && !find_keyword(name, generic_families) && !find_keyword(name, reserved_words))) {
    return name;
  }
  std::string quoted = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\{:x} ", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

}  // namespace

std::optional<FontRequest> parse_font(std::string_view text) {
  CssScanner css(text);
  FontRequest font;
  if (take_any_keyword(css, system_fonts)) {
    if (!css.at_end()) return std::nullopt;
    font.size = 16;
    return font;
  }

  take_styles(css, font);
  const std::optional<double> size = take_size(css);
  if (!size || !skip_line_height(css)) return std::nullopt;
  font.size = std::min(*size, max_font_pixels);
  font.families.clear();
  do {
    std::optional<Family> family = take_family(css);
    if (!family) return std::nullopt;
    font.families.push_back(std::move(*family));
  } while (css.take(','));
  return css.at_end() ? std::optional(std::move(font)) : std::nullopt;
}

std::string serialize(const FontRequest& font, FontVariantCaps caps) {
  std::string css = font.italic ? "italic " : "";
  if (font.weight != 400) css += font.weight == 700 ? "bold " : fmt::format("{} ", font.weight);
  if (caps == FontVariantCaps::small_caps) css += "small-caps ";
  css += fmt::format("{:g}px", font.size);
  for (const Family& family : font.families) (css += &family == font.families.data() ? " " : ", ") += serialize(family);
  return css;
}

}  // namespace lutin::detail
