#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lutin/error.hpp"
#include "system/platform/gamepads.hpp"
#include "system/platform/gl_presenter.hpp"
#include "system/platform/sdl_events.hpp"
#include "system/platform/surface_presenter.hpp"
#include "system/platform/system.hpp"
#include "system/platform/window.hpp"

namespace lutin::detail {
namespace {

/// A pixel art window opens at the largest integer scale that fits in this size.
constexpr Size max_initial_size = {1280, 800};

[[noreturn]] void throw_window_error(std::string_view cause) {
  throw Error(fmt::format("cannot open a window: {}. To run without one, use --headless.", cause));
}

/// A reference to SDL's video subsystem. SDL counts references, so a program that initialized SDL itself keeps it.
class VideoSubsystem {
 public:
  VideoSubsystem() {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) throw_window_error(SDL_GetError());
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    // SDL falls back to drivers with no visible output, on which a game would appear to hang.
    if ((driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
        SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
      SDL_QuitSubSystem(SDL_INIT_VIDEO);
      throw_window_error("there is no display");
    }
    // Otherwise SDL loads OpenGL only to copy pixels, which is 40 times slower without a GPU. Wayland has no
    // alternative.
    if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  }
  VideoSubsystem(const VideoSubsystem&) = delete;
  VideoSubsystem& operator=(const VideoSubsystem&) = delete;
  ~VideoSubsystem() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
};

Size compute_initial_size(const WindowConfig& config, int display) {
  SDL_Rect usable_bounds = {0, 0, max_initial_size.width, max_initial_size.height};
  SDL_GetDisplayUsableBounds(display, &usable_bounds);
  const Vec2 size = config.size;
  const auto get_fit_scale = [&](double width, double height) { return std::min(width / size.x, height / size.y); };
  const double integer_scale = std::floor(std::min(get_fit_scale(max_initial_size.width, max_initial_size.height),
                                                   0.95 * get_fit_scale(usable_bounds.w, usable_bounds.h)));
  const double scale = config.pixel_art && integer_scale >= 1
                           ? integer_scale
                           : std::min(1.0, get_fit_scale(usable_bounds.w, usable_bounds.h));
  return {std::max(1, static_cast<int>(size.x * scale)), std::max(1, static_cast<int>(size.y * scale))};
}

/// Returns null on failure.
std::shared_ptr<SDL_Window> create_sdl_window(const WindowConfig& config, Uint32 flags,
                                              const std::shared_ptr<VideoSubsystem>& video) {
  const Size size = compute_initial_size(config, 0);
  SDL_Window* window =
      SDL_CreateWindow(config.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                       flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window == nullptr) return nullptr;
  return {window, [video](SDL_Window* handle) { SDL_DestroyWindow(handle); }};
}

/// Returns null if the CPU renderer is to be used.
std::unique_ptr<GlPresenter> try_open_gl(std::string_view renderer, const GlPresenter::WindowFactory& make_window) {
  if (renderer == "gl") return GlPresenter::open(make_window);
  // Loading a software driver only to detect it would double the startup time and memory.
  if (renderer == "cpu" || !may_have_gpu()) return nullptr;
  try {
    std::unique_ptr<GlPresenter> presenter = GlPresenter::open(make_window);
    return presenter->gl()->is_hardware() ? std::move(presenter) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

class SdlWindow final : public Window {
 public:
  SdlWindow(const WindowConfig& config, bool full_screen, std::string_view renderer) {
    const auto make_window = [&](Uint32 flags) {
      return create_sdl_window(config, full_screen ? flags | SDL_WINDOW_FULLSCREEN_DESKTOP : flags, video_);
    };
    if (std::unique_ptr<GlPresenter> presenter = try_open_gl(renderer, make_window)) {
      window_ = presenter->window();
      presenter_ = std::move(presenter);
      SDL_ShowWindow(window_.get());
      return;
    }
    window_ = make_window(0);
    if (!window_) throw_window_error(SDL_GetError());
    presenter_ = std::make_unique<SurfacePresenter>(window_.get());
  }
  SdlWindow(const SdlWindow&) = delete;
  SdlWindow& operator=(const SdlWindow&) = delete;
  /// Hides the window, since a canvas that outlives the game keeps the window and its context alive.
  ~SdlWindow() override { SDL_HideWindow(window_.get()); }

  std::optional<WindowEvent> poll() override {
    // Enumerating gamepads can take 100 ms, so it is deferred until the first frame has been presented.
    if (!gamepads_ && presenter_->has_presented) gamepads_.emplace();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      auto input = translate_input_event(event, size_in_points());
      if (event.type == SDL_MOUSEMOTION) {
        const Vec2 delta(event.motion.xrel, event.motion.yrel);
        input->value = pointer_ = SDL_GetRelativeMouseMode() == SDL_TRUE ? pointer_ + delta : input->value;
      }
      if (!input && gamepads_) input = gamepads_->translate(event);
      if (input) return WindowEvent{.input = std::move(*input)};
      if (event.type == SDL_QUIT) return WindowEvent{WindowEvent::Kind::close};
      if (event.type != SDL_WINDOWEVENT || event.window.windowID != SDL_GetWindowID(window_.get())) continue;
      switch (event.window.event) {
        // SDL sends SDL_QUIT only for the last window, and a canvas may keep an earlier game's window alive.
        case SDL_WINDOWEVENT_CLOSE: return WindowEvent{WindowEvent::Kind::close};
        case SDL_WINDOWEVENT_FOCUS_LOST: return WindowEvent{WindowEvent::Kind::focus_lost};
        case SDL_WINDOWEVENT_FOCUS_GAINED: return WindowEvent{WindowEvent::Kind::focus_gained};
        case SDL_WINDOWEVENT_EXPOSED:
        case SDL_WINDOWEVENT_SIZE_CHANGED:
        case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        case SDL_WINDOWEVENT_RESTORED: presenter_->invalidate(); return WindowEvent{WindowEvent::Kind::changed};
        default: break;
      }
    }
    return {};
  }

  Presenter& presenter() override { return *presenter_; }

  [[nodiscard]] Size size_in_points() const override { return query_size(SDL_GetWindowSize); }
  [[nodiscard]] Size size_in_pixels() const override { return query_size(SDL_GetWindowSizeInPixels); }
  [[nodiscard]] bool visible() const override { return !has_any_flag(SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED); }

  [[nodiscard]] double refresh_rate() const override {
    SDL_DisplayMode mode{};
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode) == 0 ? mode.refresh_rate : 0;
  }

  void apply_config(const WindowConfig& config) override {
    SDL_SetWindowTitle(window_.get(), config.title.c_str());
    if (has_any_flag(SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) return;
    const int display = std::max(0, SDL_GetWindowDisplayIndex(window_.get()));
    const Size size = compute_initial_size(config, display);
    const int centered = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display));
    SDL_SetWindowSize(window_.get(), size.width, size.height);
    SDL_SetWindowPosition(window_.get(), centered, centered);
  }

  [[nodiscard]] bool full_screen() const override { return has_any_flag(SDL_WINDOW_FULLSCREEN); }
  void set_full_screen(bool enabled) override {
    SDL_SetWindowFullscreen(window_.get(), enabled ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }

  void set_cursor(Cursor cursor) override {
    constexpr std::array system_cursors = {
        SDL_SYSTEM_CURSOR_ARROW,   SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_IBEAM, SDL_SYSTEM_CURSOR_CROSSHAIR,
        SDL_SYSTEM_CURSOR_SIZEALL, SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENS};
    if (std::exchange(cursor_, cursor) == cursor) return;
    SDL_ShowCursor(cursor == Cursor::hidden ? SDL_DISABLE : SDL_ENABLE);
    if (cursor == Cursor::hidden) return;
    SDL_Cursor* system_cursor = SDL_CreateSystemCursor(system_cursors.at(static_cast<std::size_t>(cursor)));
    SDL_SetCursor(system_cursor);
    system_cursor_.reset(system_cursor);
  }

  void capture_pointer(bool captured) override { SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE); }

  [[nodiscard]] std::string clipboard() const override {
    return std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get();
  }
  void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

  void rumble(int player, double strength, double seconds) override {
    if (gamepads_) gamepads_->rumble(player, strength, seconds);
  }

  void set_text_area(const Rect& area) override {
    const auto round_to_int = [](double value) { return static_cast<int>(std::lround(value)); };
    const SDL_Rect rect = {round_to_int(area.x), round_to_int(area.y), round_to_int(area.width),
                           round_to_int(area.height)};
    SDL_SetTextInputRect(&rect);
  }

  [[nodiscard]] char32_t get_key_character(Key key) const override {
    const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
    return (code & SDLK_SCANCODE_MASK) != 0 ? 0 : static_cast<char32_t>(code);
  }

 private:
  [[nodiscard]] bool has_any_flag(Uint32 flags) const { return (SDL_GetWindowFlags(window_.get()) & flags) != 0; }

  [[nodiscard]] Size query_size(void (*get)(SDL_Window*, int*, int*)) const {
    Size size;
    get(window_.get(), &size.width, &size.height);
    return {std::max(1, size.width), std::max(1, size.height)};
  }

  std::shared_ptr<VideoSubsystem> video_ = std::make_shared<VideoSubsystem>();
  std::shared_ptr<SDL_Window> window_;
  std::unique_ptr<Presenter> presenter_;
  std::optional<Gamepads> gamepads_;
  Vec2 pointer_;
  Cursor cursor_ = Cursor::arrow;
  std::unique_ptr<SDL_Cursor, decltype(&SDL_FreeCursor)> system_cursor_{nullptr, SDL_FreeCursor};
};

}  // namespace

std::unique_ptr<Window> open_window(const WindowConfig& config, bool full_screen, std::string_view renderer) {
  return std::make_unique<SdlWindow>(config, full_screen, renderer);
}

}  // namespace lutin::detail
