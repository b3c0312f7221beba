// Loop points in Vorbis comments. No standard defines them, so this accepts the spellings in common use.

#include <string>

#include "core/css.hpp"
#include "core/numbers.hpp"
#include "system/audio/bytes.hpp"
#include "system/audio/container.hpp"

namespace lutin::detail {
namespace {

/// Lower case, and without separators: "Loop_Start" gives "loopstart".
std::string normalize_key(std::string_view key) {
  std::string normalized;
  for (const char c : key) {
    if (c != '_' && c != '-' && c != ' ') normalized += to_lower(c);
  }
  return normalized;
}

/// An integer is a sample count. A value with a colon or a decimal point is [[HOURS:]MINUTES:]SECONDS.
std::optional<double> parse_seconds(std::string_view value, double rate) {
  constexpr std::string_view whitespace(" \t\r\n\0", 5);
  value = slice(value, value.find_first_not_of(whitespace));
  value = value.substr(0, value.find_last_not_of(whitespace) + 1);
  const double units_per_second = value.find_first_of(":.") == std::string_view::npos ? rate : 1;
  for (double total = 0;;) {
    const std::size_t colon = value.find(':');
    const std::optional<double> part = parse_number<double>(value.substr(0, colon));
    if (!part || *part < 0) return std::nullopt;
    total = total * 60 + *part;
    if (colon == std::string_view::npos) return total / units_per_second;
    value.remove_prefix(colon + 1);
  }
}

/// Removes a string and its 32-bit length from the front of `data`.
std::string_view take_string(std::string_view& data) {
  const std::string_view text = slice(data, 4, read_little_endian(data, 0, 4));
  data = slice(data, 4 + text.size());
  return text;
}

}  // namespace

LoopPoints parse_loop_comments(std::string_view comments, double rate) {
  take_string(comments);  // The vendor.
  std::uint64_t count = read_little_endian(comments, 0, 4);
  LoopPoints loop;
  std::optional<double> length;
  for (comments = slice(comments, 4); count > 0 && !comments.empty(); --count) {
    const std::string_view comment = take_string(comments);
    const std::size_t separator = comment.find('=');
    if (separator == std::string_view::npos) continue;
    const std::string key = normalize_key(comment.substr(0, separator));
    const std::string_view value = comment.substr(separator + 1);
    if (key == "loopstart" || key == "loopbegin") loop.start = parse_seconds(value, rate);
    if (key == "loopend") loop.end = parse_seconds(value, rate);
    if (key == "looplength" || key == "looplen") length = parse_seconds(value, rate);
  }
  if (length > 0) loop.end = loop.start.value_or(0) + *length;
  return loop;
}

}  // namespace lutin::detail
