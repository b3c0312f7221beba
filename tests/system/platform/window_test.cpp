// The real SDL window, on a video driver that needs no display.
#define SDL_MAIN_HANDLED
#include "system/platform/window.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include "lutin/input.hpp"

namespace lutin::detail {
namespace {

struct SdlWindow : testing::Test {
  std::unique_ptr<Window> window;
  Input input;

  void SetUp() override {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window = open_window({"Test", {37, 20}}, false, "cpu");
    window->presenter().present(Canvas(37, 20), {});
    run_tick();
  }

  /// Pushes `event` to SDL's queue, and returns the kind of the WindowEvent that results.
  [[nodiscard]] std::optional<WindowEvent::Kind> push_and_poll(SDL_Event event) const {
    SDL_PushEvent(&event);
    std::optional<WindowEvent> result = window->poll();
    if (!result) result = window->poll();  // SDL ends each poll cycle with a sentinel.
    return result.transform([](const WindowEvent& window_event) { return window_event.kind; });
  }

  [[nodiscard]] std::optional<WindowEvent::Kind> send_window_event(Uint32 id, Uint8 event_id) const {
    return push_and_poll({.window = {.type = SDL_WINDOWEVENT, .windowID = id, .event = event_id}});
  }

  static Uint32 find_window_id() {
    Uint32 id = 1;
    while (SDL_GetWindowFromID(id) == nullptr) ++id;
    return id;
  }

  void run_tick() {
    input.next_tick();
    for (int pass = 0; pass < 2; ++pass) {
      while (const auto event = window->poll()) {
        if (event->kind == WindowEvent::Kind::input) input.apply(event->input);
      }
    }
  }
};

TEST_F(SdlWindow, CompositesCanvasOverBackground) {
  Canvas canvas(37, 20);
  canvas.set_fill_style("rgb(255 0 0 / 50%)");
  canvas.fill_rect(30, 0, 7, 20);
  window->presenter().present(canvas, "blue");
  const auto* pixels = static_cast<const Uint32*>(SDL_GetWindowSurface(SDL_GetWindowFromID(find_window_id()))->pixels);
  EXPECT_EQ(pixels[29] & 0xffffff, 0x0000ff);
  EXPECT_EQ(pixels[36] & 0xffffff, 0x80007f);
}

TEST_F(SdlWindow, ReportsItsOwnWindowEvents) {
  EXPECT_EQ(send_window_event(find_window_id(), SDL_WINDOWEVENT_CLOSE), WindowEvent::Kind::close);
  EXPECT_EQ(send_window_event(find_window_id(), SDL_WINDOWEVENT_FOCUS_LOST), WindowEvent::Kind::focus_lost);
}

TEST_F(SdlWindow, IgnoresEventsOfOtherWindows) {
  EXPECT_EQ(send_window_event(find_window_id() + 1, SDL_WINDOWEVENT_CLOSE), std::nullopt);
  EXPECT_EQ(send_window_event(find_window_id() + 1, SDL_WINDOWEVENT_FOCUS_LOST), std::nullopt);
}

TEST_F(SdlWindow, FreesDropEventMemory) {
  const auto drop = [&](Uint32 type) { return push_and_poll({.drop = {.type = type, .file = SDL_strdup("a")}}); };
  EXPECT_EQ(drop(SDL_DROPFILE), WindowEvent::Kind::input);
  run_tick();
  const int initial_allocation_count = SDL_GetNumAllocations();
  for (int i = 0; i < 100; ++i) drop(i % 2 == 0 ? SDL_DROPFILE : SDL_DROPTEXT);
  EXPECT_LT(SDL_GetNumAllocations(), initial_allocation_count + 10);  // SDL's queue retains a few entries.
}

TEST_F(SdlWindow, ReconnectedGamepadResumesAsSamePlayerInNeutralState) {
  static int rumble_count = 0;
  const auto attach_gamepad = [&](Uint16 product_id) {
    SDL_VirtualJoystickDesc desc{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                 .naxes = 6,
                                 .nbuttons = 15,
                                 .vendor_id = 1,
                                 .product_id = product_id};
    desc.Rumble = [](void*, Uint16 strength, Uint16) {
      if (strength > 0) ++rumble_count;
      return 0;
    };
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&desc));
    run_tick();
    return SDL_JoystickFromInstanceID(id);
  };
  const auto detach_gamepad = [&](SDL_Joystick* pad) {
    int device = 0;
    while (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(pad)) ++device;
    SDL_JoystickDetachVirtual(device);
    run_tick();
  };
  int player = 1;  // The slot after any real gamepads and `other`.
  while (input.gamepad(player - 1).connected()) ++player;
  SDL_Joystick* other = attach_gamepad(1);
  SDL_Joystick* pad = attach_gamepad(2);
  detach_gamepad(other);

  for (int iteration = 1; iteration <= 3; ++iteration) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 32767);
    run_tick();
    EXPECT_TRUE(input.gamepad(player).pressed(Pad::south));
    EXPECT_EQ(input.direction(), Vec2(1, 0));
    window->rumble(player, 1, 0.1);
    EXPECT_EQ(rumble_count, iteration);

    detach_gamepad(pad);
    EXPECT_TRUE(input.released(Pad::south) && !input.gamepad(player).connected());
    pad = attach_gamepad(2);
    EXPECT_TRUE(input.gamepad(player).connected() && !input.gamepad(player - 1).connected());
    EXPECT_FALSE(input.held(Pad::south));
    EXPECT_EQ(input.direction(), Vec2());
  }
}

}  // namespace
}  // namespace lutin::detail
