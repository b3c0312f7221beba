#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/files.hpp"
#include "runtime/replay/replay.hpp"
#include "runtime/replay/replay_line.hpp"
#include "runtime/replay/tick_limits.hpp"
#include "system/input/key_names.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

constexpr std::string_view heading_keyword = "lutin-replay";

struct SourceLine {
  std::string_view file_name;
  std::int64_t number = 0;

  [[nodiscard]] std::string to_string() const { return fmt::format("{}:{}", file_name, number); }
};

Vec2 read_point(ReplayLine& line) {
  return {line.read_number<double>("an x coordinate"), line.read_number<double>("a y coordinate")};
}

int read_player(ReplayLine& line) { return line.empty() ? 0 : line.read_number("a player", 0, max_players - 1); }

std::int64_t read_tick(ReplayLine& line) { return line.read_number<std::int64_t>("a tick", 0, max_tick_count); }

Assignment read_assignment(ReplayLine& line, const SourceLine& source) {
  return {.name = line.read_key(), .text = line.read_text(), .source = source.to_string()};
}

WatchList read_watch_list(ReplayLine& line) {
  WatchList list;
  while (!line.empty()) list.names.push_back(line.read_name("a name"));
  return list;
}

Binding read_control(ReplayLine& line) {
  const std::string_view code = line.read_token("a key");
  const auto binding = binding_from_code(code);
  if (binding && !std::holds_alternative<Rect>(*binding)) return *binding;
  const std::string_view likely = suggest_key_code(code);
  throw Error(fmt::format("there is no key {}. {}", quote_token(code),
                          likely.empty() ? "Keys have names such as KeyA, Digit1, ArrowUp, MouseLeft and PadSouth."
                                         : fmt::format("Did you mean {}?", likely)));
}

InputEvent read_button(ReplayLine& line, bool is_press) {
  const Binding control = read_control(line);
  if (const Key* key = std::get_if<Key>(&control))
    return {.kind = is_press ? Kind::key_press : Kind::key_release, .key = *key};
  if (const Mouse* button = std::get_if<Mouse>(&control))
    return {.kind = is_press ? Kind::mouse_press : Kind::mouse_release, .button = *button};
  const Pad pad = std::get<Pad>(control);
  if (pad >= Pad::left_stick_left) throw Error("a stick or a trigger moves by a line such as '0 axis LeftX -1'");
  return {.kind = is_press ? Kind::pad_press : Kind::pad_release, .pad = pad, .index = read_player(line)};
}

InputEvent read_axis(ReplayLine& line) {
  const std::string_view code = line.read_token("an axis");
  const auto axis = std::ranges::find(axis_codes, code);
  if (axis == axis_codes.end()) throw Error(fmt::format("there is no axis {}", quote_token(code)));
  const double value = line.read_number("an axis's position", -1.0, 1.0);
  return {.kind = Kind::pad_axis,
          .axis = static_cast<PadAxis>(axis - axis_codes.begin()),
          .index = read_player(line),
          .value = {value, 0}};
}

InputEvent read_input_event(std::string_view keyword, ReplayLine& line) {
  if (keyword == "press" || keyword == "release") return read_button(line, keyword == "press");
  if (keyword == "repeat") {
    const InputEvent press = read_button(line, true);
    if (press.kind != Kind::key_press) throw Error("only keys repeat");
    return {.kind = Kind::key_repeat, .key = press.key};
  }
  if (keyword == "move") return {.kind = Kind::move, .value = read_point(line)};
  if (keyword == "wheel") return {.kind = Kind::wheel, .value = read_point(line)};
  if (keyword == "text") return {.kind = Kind::text, .text = line.read_text()};
  if (keyword == "compose") return {.kind = Kind::compose, .text = line.read_text()};
  if (keyword == "drop") return {.kind = Kind::drop, .text = line.read_text()};
  if (keyword == "connect") return {.kind = Kind::pad_connect, .index = read_player(line)};
  if (keyword == "disconnect") return {.kind = Kind::pad_disconnect, .index = read_player(line)};
  if (keyword == "axis") return read_axis(line);
  if (keyword == "touch")
    return {.kind = Kind::touch, .index = line.read_number<int>("a finger"), .value = read_point(line)};
  if (keyword == "lift") return {.kind = Kind::lift, .index = line.read_number<int>("a finger")};
  if (keyword == "close") return {.kind = Kind::close};
  if (keyword == "blur") return {.kind = Kind::focus_lost};
  if (keyword == "focus") return {.kind = Kind::focus_gained};
  throw Error(
      fmt::format("there is no event {}. The events are: press, release, repeat, move, wheel, text, compose, connect, "
                  "disconnect, axis, touch, lift, drop, close, blur, focus, set, save, erase, query, expect, watches, "
                  "hash, end",
                  quote_token(keyword)));
}

Checkpoint read_checkpoint(ReplayLine& line) {
  const std::string_view digits = line.read_token("a hash");
  Checkpoint checkpoint;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), checkpoint.hash, 16).ptr;
  if (digits.size() != 16 || end != digits.data() + 16)
    throw Error(fmt::format("{} is not 16 hexadecimal digits", quote_token(digits)));
  return checkpoint;
}

/// `keyword` is neither `end` nor `query`, which are not entries.
ReplayEvent read_event(std::string_view keyword, ReplayLine& line, const SourceLine& source) {
  if (keyword == "hash") return read_checkpoint(line);
  if (keyword == "set") return read_assignment(line, source);
  if (keyword == "expect") return Expectation{read_assignment(line, source)};
  if (keyword == "watches") return read_watch_list(line);
  if (keyword == "save") return SaveChange{line.read_key(), line.read_json("a value")};
  if (keyword == "erase") return SaveChange{line.read_name("a name"), std::nullopt};
  return read_input_event(keyword, line);
}

/// Whether `line` is a tick and then one of `keywords`.
bool has_keyword(ReplayLine line, std::initializer_list<std::string_view> keywords) {
  if (!line.starts_with_number()) return false;
  line.read_token("a tick");
  return !line.empty() && std::ranges::contains(keywords, line.read_token("an event"));
}

/// Validates every line, and collects everything but the entries.
class ReplayParser {
 public:
  ReplayParser(std::vector<std::byte> bytes, std::string_view name)
      : replay_{.name = std::string(name), .bytes = std::move(bytes)}, source_{name} {}

  Replay parse() {
    std::string_view text = as_text(replay_.bytes);
    while (!text.empty()) {
      const std::size_t remaining_size = text.size();
      const std::string_view content = take_line(text);
      ++source_.number;
      ReplayLine line(content);
      if (line.empty()) continue;
      // A recording ends in part of a line if the disk filled up, or the power failed. An editor may remove the line
      // break after `end`, or after an `expect` that was added.
      const bool is_unterminated = content.size() == remaining_size;
      if (replay_.is_recording && is_unterminated && !has_keyword(line, {"end", "expect"})) {
        replay_.warning = fmt::format("{}: the last line is incomplete, and is ignored", source_.to_string());
        replay_.bytes.resize(replay_.bytes.size() - remaining_size);
        break;
      }
      try {
        parse_line(line);
      } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", source_.to_string(), error.what()));
      }
    }
    if (!has_heading_)
      throw Error(fmt::format("{}: this is empty, and a replay starts with '{}'", replay_.name, replay_heading));
    return std::move(replay_);
  }

 private:
  void parse_line(ReplayLine& line) {
    if (!std::exchange(has_heading_, true)) {
      parse_heading(line);
    } else if (line.starts_with_number()) {
      parse_timed_line(line);
    } else {
      parse_setting(line);
    }
    line.expect_end();
  }

  static void parse_heading(ReplayLine& line) {
    if (line.read_token("the heading", " \t\"") != heading_keyword)
      throw Error(fmt::format("a replay is UTF-8 text that starts with '{}'", replay_heading));
    const int version = line.read_number<int>("a version");
    if (version != 1) throw Error(fmt::format("this replay has version {}, and this game reads version 1", version));
  }

  void parse_setting(ReplayLine& line) {
    const std::string_view keyword = line.read_token("a setting");
    if (keyword == "seed") {
      replay_.seed = line.read_number<std::uint64_t>("a seed");
    } else if (keyword == "tick-rate") {
      replay_.tick_rate = line.read_number("a tick rate", min_rate, max_rate);
    } else if (keyword == "flag") {
      const Assignment flag = read_assignment(line, source_);
      replay_.flags[flag.name] = flag.text;
    } else if (keyword == "set") {
      if (replay_.last_entry_tick) throw Error("a 'set' among the events needs a tick before it");
      replay_.assignments.push_back(read_assignment(line, source_));
    } else if (keyword == "default") {
      Assignment assignment{.name = line.read_key(), .text = line.read_name("a value"), .source = source_.to_string()};
      replay_.tunable_defaults[line.read_text()].push_back(std::move(assignment));
    } else if (keyword == "saves") {
      const int version = line.read_number<int>("a version");
      game_key_ = line.read_text();
      replay_.saves[game_key_] = {.version = version};
    } else if (keyword == "save") {
      std::string name = line.read_key();
      Value value = line.read_json("a value");
      replay_.saves[game_key_].values.insert_or_assign(std::move(name), std::move(value));
    } else if (keyword == "watches") {
      replay_.is_recording = true;
      replay_.initial_watches = read_watch_list(line);
    } else {
      throw Error(
          fmt::format("a line starts with a tick, seed, tick-rate, flag, set, default, saves, save or watches, not {}",
                      quote_token(keyword)));
    }
  }

  void parse_timed_line(ReplayLine& line) {
    const std::int64_t tick = read_tick(line);
    if (replay_.end) throw Error("this comes after the end");
    const std::string_view keyword = line.read_token("an event");
    if (keyword == "query") return parse_query_result(tick, line);
    if (tick < replay_.last_entry_tick)
      throw Error(fmt::format("tick {} comes after tick {}, but events go in order", tick, *replay_.last_entry_tick));
    if (keyword == "end") {
      replay_.end = tick;
      return;
    }
    replay_.is_recording |= std::holds_alternative<Checkpoint>(read_event(keyword, line, source_));
    replay_.last_entry_tick = tick;
  }

  void parse_query_result(std::int64_t tick, ReplayLine& line) {
    if (!replay_.query_results.empty() && tick < replay_.query_results.back().tick)
      throw Error(
          fmt::format("tick {} comes after tick {}, but queries go in order", tick, replay_.query_results.back().tick));
    QueryResult result{.tick = tick, .name = line.read_key(), .value = line.read_json("a value")};
    if (!line.empty()) result.call_index = line.read_number<int>("a call index", 0);
    replay_.query_results.push_back(std::move(result));
  }

  Replay replay_;
  SourceLine source_;
  std::string game_key_;  ///< Of the last `saves` line.
  bool has_heading_ = false;
};

}  // namespace

Replay parse_replay(std::string_view text, std::string_view name) {
  const std::span<const std::byte> bytes = as_bytes(text);
  return ReplayParser({bytes.begin(), bytes.end()}, name).parse();
}

Replay load_replay(std::string_view path) {
  // Only a file that starts as a replay gets the higher limit, so that any other large file is rejected quickly.
  const bool is_replay = is_file(path) && has_replay_heading(as_text(read_file_prefix(path, 4096)));
  return ReplayParser(read_file(path, is_replay ? max_replay_size : max_file_size), path).parse();
}

bool has_replay_heading(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (!ReplayLine(line).empty())
      return line.substr(line.find_first_not_of(ReplayLine::whitespace)).starts_with(heading_keyword);
  }
  return false;
}

ReplayCursor::ReplayCursor(const Replay& replay) : replay_(replay), remaining_text_(as_text(replay.bytes)) {}

std::optional<ReplayEntry> ReplayCursor::read_next(std::int64_t max_tick) {
  while (!next_entry_ && !remaining_text_.empty()) {
    ReplayLine line(take_line(remaining_text_));
    ++line_number_;
    if (!line.starts_with_number()) continue;
    const std::int64_t tick = read_tick(line);
    const std::string_view keyword = line.read_token("an event");
    if (keyword != "end" && keyword != "query")
      next_entry_ = ReplayEntry{tick, read_event(keyword, line, {replay_.name, line_number_})};
  }
  if (!next_entry_ || next_entry_->tick > max_tick) return std::nullopt;
  return std::exchange(next_entry_, std::nullopt);
}

}  // namespace lutin::detail
