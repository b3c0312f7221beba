// The window abstraction. The game loop uses only these interfaces, so that SDL, the browser and the tests' fake window
// are interchangeable.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lutin/canvas.hpp"
#include "lutin/cursor.hpp"
#include "lutin/input_event.hpp"

namespace lutin::detail {

namespace gl {
class Renderer;
}

/// Presents a renderer's output in a window.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// Returns the GL renderer, or null for the CPU renderer.
  [[nodiscard]] virtual const gl::Renderer* gl() const { return nullptr; }
  /// Requests vsync on or off. Returns whether `present` now blocks on vsync.
  virtual bool set_vsync(bool /*enabled*/) { return false; }
  /// Displays `image`, which has the window's size in pixels, composited over `background`.
  virtual void present(const Image& image, Color background) = 0;
  /// Marks the window's contents as lost, so that the next `present` updates all of it.
  virtual void invalidate() {}

  bool has_presented = false;
};

struct WindowEvent {
  enum class Kind : std::uint8_t {
    input,
    close,
    focus_lost,
    focus_gained,
    keys_lost,  ///< The system will not report the release of the keys that are held.
    changed,    ///< The size or the display changed, or the contents were lost.
  };

  Kind kind = Kind::input;
  InputEvent input;  ///< Positions are in points.
};

/// The requested title and logical size of a window.
struct WindowConfig {
  std::string title;
  Size size;
  bool pixel_art = false;
};

class Window {
 public:
  virtual ~Window() = default;

  /// Returns the next pending event, without blocking.
  [[nodiscard]] virtual std::optional<WindowEvent> poll() = 0;
  [[nodiscard]] virtual Presenter& presenter() = 0;

  /// The size of the client area. On a high-DPI display, a point is more than one pixel.
  [[nodiscard]] virtual Size size_in_points() const = 0;
  [[nodiscard]] virtual Size size_in_pixels() const = 0;
  [[nodiscard]] virtual bool visible() const = 0;
  /// Returns the display's refresh rate in hertz, or 0 if it is unknown.
  [[nodiscard]] virtual double refresh_rate() const = 0;

  /// Returns whether the platform calls the loop once per display refresh, as requestAnimationFrame does.
  [[nodiscard]] virtual bool drives_frame_loop() const { return false; }

  virtual void apply_config(const WindowConfig& config) = 0;
  [[nodiscard]] virtual bool full_screen() const = 0;
  virtual void set_full_screen(bool enabled) = 0;

  virtual void set_cursor(Cursor cursor) = 0;
  virtual void capture_pointer(bool captured) = 0;
  [[nodiscard]] virtual std::string clipboard() const = 0;
  virtual void set_clipboard(const std::string& text) = 0;

  /// Vibrates the gamepad of `player` at `strength` in [0, 1]. Does nothing if there is no gamepad or no motor.
  virtual void rumble(int player, double strength, double seconds) = 0;
  /// Sets the text field's `area`, in points, so that the input method (IME) opens its candidate list there.
  virtual void set_text_area(const Rect& area) = 0;

  /// Returns the code point that the keyboard layout assigns to `key`, or 0 if there is none.
  [[nodiscard]] virtual char32_t get_key_character(Key key) const = 0;
};

/// `renderer` is a value of `--renderer`. Throws Error if there is no display, or if it is "gl" and there is no driver.
[[nodiscard]] std::unique_ptr<Window> open_window(const WindowConfig& config, bool full_screen,
                                                  std::string_view renderer);

}  // namespace lutin::detail
