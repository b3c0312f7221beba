#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "lutin/assets.hpp"
#include "lutin/canvas.hpp"
#include "lutin/input.hpp"
#include "lutin/random.hpp"
#include "lutin/saves.hpp"
#include "lutin/tick.hpp"
#include "lutin/tool.hpp"
#include "lutin/tunable.hpp"
#include "lutin/watches.hpp"

namespace lutin {

class App;
class Audio;

namespace detail {
class GameInstance;
class Window;
/// Whether `lutin pack` built this program.
extern const bool packed;
}  // namespace detail

/// A command-line flag of the game's own.
struct Flag {
  std::string name;  ///< Without the dashes.
  std::string help;
  std::string value;  ///< What the help calls its value, such as "FILE". A switch has none.
};

struct Settings {
  std::string title = "Lutin";
  Size size = {640, 480};  ///< The canvas's logical size.
  double tick_rate = 60;
  double fps = 0;                                 ///< 0 follows the display, and is 60 without one.
  bool pixel_art = false;                         ///< Draws at the logical size, and enlarges by whole numbers.
  Color background = {0, 0, 0};                   ///< Shows through the canvas's clear pixels.
  std::string background_image;                   ///< An asset, tiled over that colour.
  std::string assets = detail::assets_directory;  ///< The folder of assets, from the program's own.
  std::vector<Preload> preload;  ///< Loaded in parallel, behind a progress screen, before the game is constructed.
  bool overlay = false;          ///< Whether the F3 overlay is shown from the start.
  bool full_screen = false;
  double dead_zone = 0.2;            ///< The radius, from 0 to below 1, within which a stick counts as centred.
  bool developer = !detail::packed;  ///< Whether the standard flags, the overlay and hot reload are there.
  std::string version;               ///< The game's, for `--version`.
  /// Identifies the game's saved values. It defaults to the `ID` of `lutin_game`, or else to the program's name.
  std::string id;
  int save_version = 1;
  /// Converts values saved with the earlier `save_version` `from`. Without it, a save keeps its earlier version.
  void (*upgrade_saves)(Saves& saves, int from) = nullptr;
  std::vector<Flag> flags;
};

/// What a game derives from. Its members may use `app` in their initialisers, so most games need no constructor.
class Game {
 public:
  /// Throws Error unless an App is constructing it.
  Game();
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  virtual void update(const Tick& /*tick*/) {}
  /// The canvas has its default state, and the pixels of the last frame.
  virtual void draw(Canvas& /*canvas*/, const Frame& /*frame*/) const {}
  /// Called after construction and after each tick.
  virtual void watch(Watches& /*watch*/) const {}
  /// Called before `update` when the window is asked to close. The run ends after that tick, unless the game calls
  /// `App::postpone_close`.
  virtual void on_close_requested() {}
  /// Called before `update` when the window has lost the keyboard focus.
  virtual void on_focus_lost() {}

  App& app;
  /// While this is set, game time stands and frames are drawn still. Ticks go on, so that `update` can clear it.
  bool paused = false;
};

/// A game that is ready to be run.
struct Program {
  Settings settings;
  std::unique_ptr<Game> (*make)(App& app) = nullptr;
  const char* type_name = "";  ///< With the title, it identifies the saves of a launched game that has no `id`.
};

/// `G` derives from Game, and its constructor takes nothing or an `App&`.
template <class G>
[[nodiscard]] Program program(Settings settings) {
  return {std::move(settings),
          []([[maybe_unused]] App& app) -> std::unique_ptr<Game> {
            if constexpr (std::is_constructible_v<G, App&>) {
              return std::make_unique<G>(app);
            } else {
              return std::make_unique<G>();
            }
          },
          typeid(G).name()};
}

/// What a running game can ask for.
class App {
 public:
  explicit App(detail::GameInstance& instance);
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App() = default;

  Assets& assets;
  Saves& saves;
  Actions& actions;
  Audio& audio;    ///< Silent in a headless run.
  Random& random;  ///< The stream that ticks have. What `draw` takes from it does not advance it.

  [[nodiscard]] Size size() const;
  [[nodiscard]] Rect bounds() const { return {{}, size()}; }
  /// The value of one of `Settings::flags`, if it was given. A switch gives empty text.
  [[nodiscard]] std::optional<std::string> flag(std::string_view name) const;
  /// A transparent canvas on the game's renderer. In a pixel-art game it starts with image smoothing off.
  [[nodiscard]] Canvas make_canvas(Size size) const;

  // These take effect when the tick ends.

  void quit();
  /// Keeps the game running after a tick in which `input.close_requested()` is true, for example to ask the player
  /// first. It has no effect on a request that comes from a signal.
  void postpone_close();
  /// Constructs the game anew, on a clear canvas. Tunables, saved values and the random stream carry on.
  void restart();
  /// Runs another game in this window. This one waits, and goes on when that one quits.
  void launch(Program other);

  // These concern the window and devices. A recording holds what they return outside `draw`, so that it replays
  // anywhere.

  /// The target frame rate, in frames per second.
  [[nodiscard]] double fps() const;
  /// The mean frame rate over the last half second, in frames per second. Until then it is the target rate.
  [[nodiscard]] double measured_fps() const;
  /// 0 follows the display. Throws Error unless it is that, or from 0.01 to 10,000.
  void set_fps(double fps);
  void set_background(Color color, const Image& tile = {});
  /// Passes each frame through a shader as it is shown, and leaves the canvas alone. `{}` is none.
  void set_effect(const Effect& effect);
  void set_cursor(Cursor cursor);
  /// Hides the pointer and keeps it in the window. It then moves without limit, so steer by how far it has moved.
  void capture_pointer(bool captured);
  [[nodiscard]] std::string clipboard() const;
  void set_clipboard(std::string_view text);
  [[nodiscard]] bool full_screen() const;
  void set_full_screen(bool full);
  void set_overlay(bool shown);
  /// Shakes a player's gamepad, with a strength from 0 to 1.
  void rumble(double strength, double seconds, int player = 0);
  /// Where text is being typed, so that an input method shows its candidates there.
  void set_text_area(const Rect& area);
  /// What to call a control in a prompt. For a key it is what is printed on it, such as "Z" for `Key::w` on AZERTY.
  [[nodiscard]] std::string label(const Binding& control) const;

 private:
  friend std::shared_ptr<detail::TunableSlot> detail::declare_tunable(App& app, detail::TunableSlot slot);
  friend void detail::expect_later_tunables(App& app);
  friend class Tool;

  /// Null in a headless run.
  [[nodiscard]] detail::Window* get_window() const;
  [[nodiscard]] Value resolve_query(std::string_view name, Value live_value) const;

  detail::GameInstance& instance_;
};

/// Runs a game to its end, and returns the exit status: 0, or 1 for a failure, or 2 for a wrong command line.
int run(const Program& game, int argc = 0, const char* const* argv = nullptr);

template <class G>
int run(Settings settings = {}, int argc = 0, const char* const* argv = nullptr) {
  return run(program<G>(std::move(settings)), argc, argv);
}

}  // namespace lutin
