#include "runtime/replay/replay_writer.hpp"

#include <fmt/format.h>  // core.h would look for format_to in a library that GCC built, under Clang's name for it.

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/replay/replay_verifier.hpp"
#include "runtime/storage/json.hpp"
#include "system/input/key_names.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

constexpr std::int64_t max_ticks_between_hashes = 10;

template <class... Arguments>
void print(std::string& out, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fmt::format_to(std::back_inserter(out), format, std::forward<Arguments>(arguments)...);
}

std::string quote_if_needed(const std::string& text) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c != '"' && c != '#' && c != '=' && c != 0x7f; };
  return !text.empty() && std::ranges::all_of(text, is_plain) ? text : to_json(text);
}

void print_assignment(std::string& out, std::string_view keyword, const std::string& name, const std::string& text) {
  print(out, "{} {}={}", keyword, quote_if_needed(name), quote_if_needed(text));
}

/// Ends a line that concerns the game with `game_key`.
void print_game_key(std::string& out, const std::string& game_key) {
  print(out, "{}\n", game_key.empty() ? "" : " " + to_json(game_key));
}

void print_event(std::string& out, const Assignment& assignment) {
  print_assignment(out, "set", assignment.name, assignment.text);
  out += '\n';
}

void print_event(std::string& out, const Checkpoint& checkpoint) { print(out, "hash {:016x}\n", checkpoint.hash); }

void print_event(std::string& out, const WatchList& watches) {
  out += "watches";
  for (const std::string& name : watches.names) print(out, " {}", quote_if_needed(name));
  out += '\n';
}

void print_event(std::string& out, const SaveChange& change) {
  if (!change.value) return print(out, "erase {}\n", quote_if_needed(change.name));
  print(out, "save {}={}\n", quote_if_needed(change.name), to_json(*change.value));
}

void print_event(std::string& out, const InputEvent& event) {
  const auto [x, y] = event.value;
  switch (event.kind) {
    case Kind::key_press: return print(out, "press {}\n", key_code(event.key));
    case Kind::key_repeat: return print(out, "repeat {}\n", key_code(event.key));
    case Kind::key_release: return print(out, "release {}\n", key_code(event.key));
    case Kind::mouse_press: return print(out, "press {}\n", get_binding_code(event.button));
    case Kind::mouse_release: return print(out, "release {}\n", get_binding_code(event.button));
    case Kind::move: return print(out, "move {} {}\n", x, y);
    case Kind::wheel: return print(out, "wheel {} {}\n", x, y);
    case Kind::text: return print(out, "text {}\n", to_json(event.text));
    case Kind::compose: return print(out, "compose {}\n", to_json(event.text));
    case Kind::drop: return print(out, "drop {}\n", to_json(event.text));
    case Kind::pad_connect: return print(out, "connect {}\n", event.index);
    case Kind::pad_disconnect: return print(out, "disconnect {}\n", event.index);
    case Kind::pad_press: return print(out, "press {} {}\n", get_binding_code(event.pad), event.index);
    case Kind::pad_release: return print(out, "release {} {}\n", get_binding_code(event.pad), event.index);
    case Kind::pad_axis:
      return print(out, "axis {} {} {}\n", axis_codes[static_cast<std::size_t>(event.axis)], x, event.index);
    case Kind::touch: return print(out, "touch {} {} {}\n", event.index, x, y);
    case Kind::lift: return print(out, "lift {}\n", event.index);
    case Kind::close: return print(out, "close\n");
    case Kind::focus_lost: return print(out, "blur\n");
    case Kind::focus_gained: return print(out, "focus\n");
  }
}

}  // namespace

ReplayWriter::ReplayWriter(std::uint64_t seed, double tick_rate, const GameFlags& flags) {
  print(lines_, "{}\nseed {}\ntick-rate {}\n", replay_heading, seed, tick_rate);
  for (const auto& [name, text] : flags) {
    print_assignment(lines_, "flag", name, text);
    lines_ += '\n';
  }
}

void ReplayWriter::start(std::string_view path, const Tunables& tunables, const Watches& watches) {
  for (const auto& slot : tunables.all())
    print_event(lines_, Assignment{slot->name, format_tunable_value(*slot, slot->initial)});
  for (const Assignment& assignment : tunables.get_pending_assignments()) print_event(lines_, assignment);
  update_watch_list(watch_list_, watches);
  print_event(lines_, watch_list_);
  file_.emplace(path);
  is_seekable_ = is_file(path);
}

void ReplayWriter::add_tunable_default(const std::string& game_key, const TunableSlot& slot) {
  print_assignment(lines_, "default", slot.name, format_tunable_value(slot, slot.initial));
  print_game_key(lines_, game_key);
}

void ReplayWriter::add_saves(const std::string& game_key, const SaveData& saves) {
  print(lines_, "saves {}", saves.version);
  print_game_key(lines_, game_key);
  for (const auto& [name, value] : saves.values) print_event(lines_, SaveChange{name, value});
}

void ReplayWriter::add_query_result(const QueryResult& result) {
  print(lines_, "{} query {}={}", result.tick, quote_if_needed(result.name), to_json(result.value));
  if (result.call_index > 0) print(lines_, " {}", result.call_index);
  lines_ += '\n';
}

void ReplayWriter::add_event(std::int64_t tick, const ReplayEvent& event) {
  pending_hash_.reset();  // Lines are in the order of their ticks.
  add_line(tick, event);
  has_event_in_tick_ = true;
}

void ReplayWriter::add_state(std::int64_t tick, const Watches& watches, std::uint64_t hash) {
  if (update_watch_list(watch_list_, watches)) add_line(tick, watch_list_);
  pending_hash_ = {tick, Checkpoint{hash}};
  if (std::exchange(has_event_in_tick_, false) || (tick + 1) % max_ticks_between_hashes == 0) add_pending_hash();
}

void ReplayWriter::add_pending_hash() {
  if (const std::optional<ReplayEntry> entry = std::exchange(pending_hash_, std::nullopt))
    add_line(entry->tick, entry->event);
}

void ReplayWriter::add_line(std::int64_t tick, const ReplayEvent& event) {
  print(lines_, "{} ", tick);
  std::visit([&](const auto& alternative) { print_event(lines_, alternative); }, event);
}

void ReplayWriter::begin_tick(std::int64_t tick) {
  tick_count_ = tick + 1;
  flush();
}

void ReplayWriter::flush() {
  if (!file_) return;
  try {
    file_->write(lines_);
    lines_.clear();
    // A provisional `end` line makes the recording of a crash include the tick that crashed. Later lines are never
    // shorter.
    if (is_seekable_) {
      print(lines_, "{} end\n", tick_count_);
      file_->write_trailer(lines_);
    } else {
      file_->flush();
    }
  } catch (const Error&) {
    file_.reset();  // Further lines would follow a partial one, which only the last line may be.
    throw;
  }
  lines_.clear();
}

void ReplayWriter::finish() {
  if (!file_) return;
  add_pending_hash();
  print(lines_, "{} end\n", tick_count_);
  is_seekable_ = false;
  flush();
  std::exchange(file_, std::nullopt)->close();
}

}  // namespace lutin::detail
