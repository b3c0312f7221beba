#include "system/platform/window.hpp"

#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <array>

#include "graphics/gl/renderer.hpp"
#include "graphics/image/bitmap.hpp"
#include "lutin/error.hpp"
#include "system/platform/web/page.hpp"

namespace lutin::detail {
namespace {

using Kind = InputEvent::Kind;

class WebGlContext final : public gl::Context {
 public:
  WebGlContext() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    handle_ = emscripten_webgl_create_context("!canvas", &attributes);
    if (handle_ == 0) throw Error("this browser has no WebGL 2. To draw without it, use renderer=cpu.");
  }

  bool make_current() override { return emscripten_webgl_make_context_current(handle_) == EMSCRIPTEN_RESULT_SUCCESS; }
  void* get_proc_address(const char* name) override { return emscripten_webgl_get_proc_address(name); }
  [[nodiscard]] bool was_lost() const override { return get_page_object("screen")["wasLost"].as<bool>(); }
  /// The browser has already restored the context.
  void rebuild() override { get_page_object("screen").set("wasLost", false); }

 private:
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_;
};

class PagePresenter final : public Presenter {
 public:
  explicit PagePresenter(std::string_view renderer) {
    if (renderer == "gl" || (renderer == "auto" && get_page_object("screen").call<bool>("hasGpu")))
      renderer_.emplace(std::make_unique<WebGlContext>());
  }

  [[nodiscard]] const gl::Renderer* gl() const override { return renderer_ ? &*renderer_ : nullptr; }

  void present(const Image& image, Color background) override {
    const Js screen = get_page_object("screen");
    screen.call<void>("resize", image.width(), image.height());
    if (renderer_) return renderer_->present(image, background);
    // putImageData expects straight alpha, which equals premultiplied alpha for opaque pixels.
    if (!opaque_canvas_ || opaque_canvas_->size() != image.size()) opaque_canvas_.emplace(image.size());
    opaque_canvas_->clear(background.with_alpha(1));
    opaque_canvas_->draw_image(image, 0, 0);
    const Image snapshot = opaque_canvas_->snapshot();
    const Bitmap& bitmap = *snapshot.bitmap();
    const std::span pixels(bitmap.row(0), static_cast<std::size_t>(bitmap.stride() * image.height()));
    screen.call<void>("putPixels", make_typed_array_view(std::as_bytes(pixels)), bitmap.stride());
  }

 private:
  std::optional<gl::Renderer> renderer_;
  std::optional<Canvas> opaque_canvas_;
};

/// The event names that controls.js sends, indexed by InputEvent::Kind.
constexpr std::array<std::string_view, static_cast<std::size_t>(Kind::drop) + 1> event_kind_names = {
    "key_press",   "key_repeat",     "key_release", "mouse_press", "mouse_release", "move",  "wheel", "text", "compose",
    "pad_connect", "pad_disconnect", "pad_press",   "pad_release", "pad_axis",      "touch", "lift",  "drop"};

std::optional<WindowEvent> translate_event(const Js& event) {
  const auto name = event["kind"].as<std::string>();
  if (name == "focus_lost") return WindowEvent{WindowEvent::Kind::focus_lost};
  if (name == "focus_gained") return WindowEvent{WindowEvent::Kind::focus_gained};
  if (name == "keys_lost") return WindowEvent{WindowEvent::Kind::keys_lost};
  if (name == "changed") return WindowEvent{WindowEvent::Kind::changed};
  const int control = event["control"].as<int>();
  InputEvent input{.kind = static_cast<Kind>(std::ranges::find(event_kind_names, name) - event_kind_names.begin()),
                   .index = event["index"].as<int>(),
                   .value = {event["x"].as<double>(), event["y"].as<double>()},
                   .text = event["text"].as<std::string>()};
  if (input.kind <= Kind::key_release) {
    const std::optional<Key> key = key_from_code(std::exchange(input.text, {}));
    if (!key) return std::nullopt;
    input.key = *key;
  }
  if (input.kind == Kind::mouse_press || input.kind == Kind::mouse_release) input.button = static_cast<Mouse>(control);
  if (input.kind == Kind::pad_press || input.kind == Kind::pad_release) input.pad = static_cast<Pad>(control);
  if (input.kind == Kind::pad_axis) input.axis = static_cast<PadAxis>(control);
  return WindowEvent{.input = std::move(input)};
}

class PageWindow final : public Window {
 public:
  PageWindow(const WindowConfig& config, std::string_view renderer) : presenter_(renderer) { apply_config(config); }

  std::optional<WindowEvent> poll() override {
    for (Js next; !(next = controls_.call<Js>("pollEvent")).isUndefined();) {
      if (std::optional<WindowEvent> event = translate_event(next)) return event;
    }
    return std::nullopt;
  }
  Presenter& presenter() override { return presenter_; }

  [[nodiscard]] Size size_in_points() const override { return to_size(screen_["points"]); }
  [[nodiscard]] Size size_in_pixels() const override { return to_size(screen_["pixels"]); }
  [[nodiscard]] bool visible() const override { return true; }
  [[nodiscard]] double refresh_rate() const override { return screen_["refreshRate"].as<double>(); }
  [[nodiscard]] bool drives_frame_loop() const override { return true; }

  void apply_config(const WindowConfig& config) override { Js::global("document").set("title", config.title); }
  [[nodiscard]] bool full_screen() const override { return screen_["fullScreen"].as<bool>(); }
  void set_full_screen(bool enabled) override { screen_.set("fullScreen", enabled); }

  void set_cursor(Cursor cursor) override {
    constexpr std::array names = {"default", "pointer", "text", "crosshair", "move", "ew-resize", "ns-resize", "none"};
    screen_["canvas"]["style"].set("cursor", std::string(names.at(static_cast<std::size_t>(cursor))));
  }
  void capture_pointer(bool captured) override { controls_.call<void>("setPointerCaptured", captured); }
  [[nodiscard]] std::string clipboard() const override { return controls_["clipboard"].as<std::string>(); }
  void set_clipboard(const std::string& text) override { controls_.call<void>("setClipboard", text); }

  void rumble(int player, double strength, double seconds) override {
    controls_["gamepads"].call<void>("rumble", player, strength, seconds);
  }
  void set_text_area(const Rect& area) override { controls_.call<void>("startTextInput", area.x, area.bottom()); }
  [[nodiscard]] char32_t get_key_character(Key key) const override {
    return controls_.call<std::uint32_t>("getKeyCharacter", std::string(key_code(key)));
  }

 private:
  static Size to_size(const Js& pair) { return {pair[0].as<int>(), pair[1].as<int>()}; }

  Js screen_ = get_page_object("screen");
  Js controls_ = get_page_object("controls");
  PagePresenter presenter_;
};

}  // namespace

/// A browser enters full screen only on a user gesture, so `full_screen` is ignored.
std::unique_ptr<Window> open_window(const WindowConfig& config, bool /*full_screen*/, std::string_view renderer) {
  return std::make_unique<PageWindow>(config, renderer);
}

}  // namespace lutin::detail
