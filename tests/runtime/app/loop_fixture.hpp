// Runs the real loop with a fake window and a fake clock.
#pragma once

#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <thread>

#include "runtime/app/loop.hpp"

namespace lutin {
inline void PrintTo(const Value& value, std::ostream* out) { *out << value.to_string(); }
}  // namespace lutin

namespace lutin::test {

using detail::Nanoseconds;
using detail::one_second;
using Kind = InputEvent::Kind;

class TemporaryDirectory {
 public:
  TemporaryDirectory() { std::filesystem::create_directories(path_); }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string path(const std::string& name = "") const { return (path_ / name).string(); }
  void write(const std::string& name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path(name), std::ios::binary).rdbuf()).str();
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("lutin-" + std::to_string(detail::generate_random_seed()));
};

struct FakeWindow final : detail::Window, detail::Presenter {
  Size size;
  int density = 1;
  bool shown = true;
  bool full = false;
  double hertz = 60;
  std::map<Key, char32_t> layout;
  std::deque<detail::WindowEvent> events;
  bool keeps_pictures = true;
  Image picture;
  int presented = 0;
  int rumbles = 0;
  Cursor cursor = Cursor::arrow;
  std::string copied;

  explicit FakeWindow(Size points) : size(points) {}

  std::optional<detail::WindowEvent> poll() override {
    if (events.empty()) return {};
    detail::WindowEvent event = events.front();
    events.pop_front();
    return event;
  }
  Presenter& presenter() override { return *this; }
  [[nodiscard]] Size size_in_points() const override { return size; }
  [[nodiscard]] Size size_in_pixels() const override { return {size.width * density, size.height * density}; }
  [[nodiscard]] bool visible() const override { return shown; }
  [[nodiscard]] double refresh_rate() const override { return hertz; }
  void apply_config(const detail::WindowConfig& shape) override { size = shape.size; }
  [[nodiscard]] bool full_screen() const override { return full; }
  void set_full_screen(bool to) override { full = to; }
  void set_cursor(Cursor to) override { cursor = to; }
  void capture_pointer(bool /*captured*/) override {}
  [[nodiscard]] std::string clipboard() const override { return copied; }
  void set_clipboard(const std::string& text) override { copied = text; }
  void rumble(int /*player*/, double /*strength*/, double /*seconds*/) override { ++rumbles; }
  void set_text_area(const Rect& /*area*/) override {}
  [[nodiscard]] char32_t get_key_character(Key key) const override { return layout.contains(key) ? layout.at(key) : 0; }

  void present(const Image& image, Color /*under*/) override {
    if (keeps_pictures) picture = image;
    ++presented;
  }
};

class LoopFixture {
 public:
  explicit LoopFixture(const Program& program, detail::Options options = {},
                       const std::optional<FakeWindow>& custom = {})
      : window(custom.value_or(FakeWindow(program.settings.size))),
        options_(add_defaults(std::move(options))),
        context_{options_, &window, [this](std::string_view text) { warnings += text; }},
        loop(context_, program,
             options_.replay.empty() ? std::nullopt : std::optional(detail::load_replay(options_.replay))) {
    while (!loop.active_game().state().game) {
      loop.advance_to(now);
      std::this_thread::yield();
    }
    wake_time_ = loop.advance_to(now);
  }

  /// Calls the loop at each wake time that it returns, as an idle machine would.
  void run(double seconds) {
    const Nanoseconds end = now + static_cast<Nanoseconds>(seconds * one_second);
    for (; !loop.is_done() && wake_time_ <= end; ++wakes) wake_time_ = loop.advance_to(now = std::max(now, wake_time_));
    now = end;
  }
  /// Advances the clock without calling the loop, and then calls it once.
  void stall(double seconds) { wake_time_ = loop.advance_to(now += static_cast<Nanoseconds>(seconds * one_second)); }

  void send(const InputEvent& event) { window.events.push_back({.input = event}); }
  void press(Key key) { send({.kind = Kind::key_press, .key = key}); }
  void tap(Key key) {
    press(key);
    send({.kind = Kind::key_release, .key = key});
  }
  void click(Vec2 at) {
    send({.kind = Kind::move, .value = at});
    send({.kind = Kind::mouse_press});
    send({.kind = Kind::mouse_release});
  }

  [[nodiscard]] std::int64_t ticks() { return loop.simulation().tick_count(); }
  [[nodiscard]] const Value& watch(std::string_view name) { return loop.simulation().watches()[name]; }
  [[nodiscard]] double operator[](std::string_view name) { return watch(name).number(); }
  template <class G>
  [[nodiscard]] G& game() {
    return dynamic_cast<G&>(*loop.active_game().state().game);
  }

  TemporaryDirectory folder;
  FakeWindow window;
  std::string warnings;
  Nanoseconds now = 1000 * one_second;
  int wakes = 0;

 private:
  [[nodiscard]] detail::Options add_defaults(detail::Options options) const {
    if (options.saves.empty()) options.saves = folder.path();
    if (!options.seed && options.replay.empty()) options.seed = 0;
    return options;
  }

  detail::Options options_;
  detail::RunContext context_;
  Nanoseconds wake_time_ = 0;

 public:
  detail::Loop loop;
};

}  // namespace lutin::test
