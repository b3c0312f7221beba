// This is compiled with the game, not into the library, and so uses only Lutin's public headers.
#include "lutin/imgui_tool.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstring>
#include <utility>

namespace lutin {
namespace {

using Kind = InputEvent::Kind;

constexpr std::pair<ImGuiKey, Key> keys[] = {{ImGuiKey_Tab, Key::tab},
                                             {ImGuiKey_LeftArrow, Key::arrow_left},
                                             {ImGuiKey_RightArrow, Key::arrow_right},
                                             {ImGuiKey_UpArrow, Key::arrow_up},
                                             {ImGuiKey_DownArrow, Key::arrow_down},
                                             {ImGuiKey_PageUp, Key::page_up},
                                             {ImGuiKey_PageDown, Key::page_down},
                                             {ImGuiKey_Home, Key::home},
                                             {ImGuiKey_End, Key::end},
                                             {ImGuiKey_Insert, Key::insert},
                                             {ImGuiKey_Delete, Key::delete_forward},
                                             {ImGuiKey_Backspace, Key::backspace},
                                             {ImGuiKey_Space, Key::space},
                                             {ImGuiKey_Enter, Key::enter},
                                             {ImGuiKey_Escape, Key::escape},
                                             {ImGuiKey_KeyPadEnter, Key::numpad_enter}};

constexpr std::pair<ImGuiKey, Key> shortcut_keys[] = {{ImGuiKey_A, Key::a}, {ImGuiKey_C, Key::c}, {ImGuiKey_V, Key::v},
                                                      {ImGuiKey_X, Key::x}, {ImGuiKey_Y, Key::y}, {ImGuiKey_Z, Key::z}};

/// Shortcuts follow the keyboard layout: returns the physical key whose label is that of `letter`.
Key find_key_by_label(const App& app, Key letter) {
  const std::string label(key_code(letter).substr(3));
  for (auto code = static_cast<int>(Key::a); code <= static_cast<int>(Key::slash); ++code) {
    if (app.label(static_cast<Key>(code)) == label) return static_cast<Key>(code);
  }
  return letter;
}

Cursor convert_cursor(ImGuiMouseCursor cursor) {
  switch (cursor) {
    case ImGuiMouseCursor_TextInput: return Cursor::text;
    case ImGuiMouseCursor_ResizeNS: return Cursor::resize_y;
    case ImGuiMouseCursor_ResizeEW: return Cursor::resize_x;
    case ImGuiMouseCursor_ResizeAll:
    case ImGuiMouseCursor_ResizeNESW:
    case ImGuiMouseCursor_ResizeNWSE: return Cursor::move;
    case ImGuiMouseCursor_Hand: return Cursor::hand;
    default: return Cursor::arrow;
  }
}

}  // namespace

struct ImGuiTool::State {
  App& app;
  std::function<void()> build;
  std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context{ImGui::CreateContext(),
                                                                          ImGui::DestroyContext};
  std::vector<Image> images;  ///< The frame's textures, indexed by texture id. Index 0 is the font.
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::string clipboard;
  std::chrono::steady_clock::time_point last_frame = std::chrono::steady_clock::now();
  Cursor cursor = Cursor::arrow;

  [[nodiscard]] ImGuiIO& activate_context() const {
    ImGui::SetCurrentContext(context.get());
    return ImGui::GetIO();
  }

  /// Deferred, since the game may add fonts after constructing the tool.
  void build_font_texture(ImFontAtlas& fonts) {
    unsigned char* pixels = nullptr;
    Size size;
    fonts.GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    ImageData data(size);
    std::memcpy(static_cast<void*>(data.pixels().data()), pixels, data.pixels().size_bytes());
    images = {Image(data)};
  }

  void run_frame() {
    ImGuiIO& io = activate_context();
    if (images.empty() || !io.Fonts->IsBuilt()) build_font_texture(*io.Fonts);
    images.resize(1);
    const auto now = std::chrono::steady_clock::now();
    io.DeltaTime = std::max(std::chrono::duration<float>(now - std::exchange(last_frame, now)).count(), 1e-6F);
    ImGui::NewFrame();
    build();
    ImGui::Render();
    if (const Cursor requested = convert_cursor(ImGui::GetMouseCursor()); std::exchange(cursor, requested) != requested)
      app.set_cursor(requested);
  }

  void draw_list(Canvas& canvas, const ImDrawList& list) {
    vertices.clear();
    for (const ImDrawVert& v : list.VtxBuffer)
      vertices.push_back({v.pos.x, v.pos.y, v.uv.x, v.uv.y, std::bit_cast<Color>(v.col)});
    for (const ImDrawCmd& command : list.CmdBuffer) {
      if (command.UserCallback != nullptr) continue;
      const ImDrawIdx* first = list.IdxBuffer.Data + command.IdxOffset;
      indices.assign(first, first + command.ElemCount);
      const ImVec4 clip = command.ClipRect;
      canvas.save();
      canvas.begin_path();
      canvas.rect(clip.x, clip.y, clip.z - clip.x, clip.w - clip.y);
      canvas.clip();
      canvas.draw_mesh(std::span(vertices).subspan(command.VtxOffset), indices,
                       images.at(reinterpret_cast<std::uintptr_t>(command.TextureId)));
      canvas.restore();
    }
  }
};

ImGuiTool::ImGuiTool(App& app, std::function<void()> build) : Tool(app), state_(new State{app, std::move(build)}) {
  ImGuiIO& io = state_->activate_context();
  io.IniFilename = nullptr;  // ImGui would write it to the working directory.
  io.DisplaySize = {static_cast<float>(app.size().width), static_cast<float>(app.size().height)};
  io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors | ImGuiBackendFlags_RendererHasVtxOffset;
  for (const auto& [imgui_key, lutin_key] : keys) io.KeyMap[imgui_key] = static_cast<int>(lutin_key);
  for (const auto& [imgui_key, lutin_key] : shortcut_keys)
    io.KeyMap[imgui_key] = static_cast<int>(find_key_by_label(app, lutin_key));
  io.ClipboardUserData = state_.get();
  io.SetClipboardTextFn = [](void* state, const char* text) { static_cast<State*>(state)->app.set_clipboard(text); };
  io.GetClipboardTextFn = [](void* data) {
    State& state = *static_cast<State*>(data);
    return (state.clipboard = state.app.clipboard()).c_str();
  };
}

ImGuiTool::~ImGuiTool() = default;

void* ImGuiTool::texture(const Image& image) {
  state_->images.push_back(image);
  return std::bit_cast<void*>(std::uintptr_t{state_->images.size() - 1});
}

// ImGui reads input only at the start of a frame. Each press and release therefore runs an extra frame that is not
// presented, so that no fast click is lost or misrouted between ImGui and the game.
bool ImGuiTool::take(const InputEvent& event) {
  ImGuiIO& io = state_->activate_context();
  const auto is_either_down = [&](Key left, Key right) {
    return io.KeysDown[static_cast<int>(left)] || io.KeysDown[static_cast<int>(right)];
  };
  const bool captures_keyboard = io.WantCaptureKeyboard;
  switch (event.kind) {
    case Kind::move: io.MousePos = {static_cast<float>(event.value.x), static_cast<float>(event.value.y)}; return false;
    case Kind::wheel:
      io.MouseWheelH -= static_cast<float>(event.value.x);
      io.MouseWheel -= static_cast<float>(event.value.y);
      return io.WantCaptureMouse;
    case Kind::mouse_press:
    case Kind::mouse_release: {
      constexpr int buttons[] = {ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right, 3, 4};
      state_->run_frame();
      io.MouseDown[buttons[static_cast<int>(event.button)]] = event.kind == Kind::mouse_press;
      state_->run_frame();
      return event.kind == Kind::mouse_press && io.WantCaptureMouse;
    }
    case Kind::key_press:
    case Kind::key_release:
      io.KeysDown[static_cast<int>(event.key)] = event.kind == Kind::key_press;
      io.KeyCtrl = is_either_down(Key::control_left, Key::control_right);
      io.KeyShift = is_either_down(Key::shift_left, Key::shift_right);
      io.KeyAlt = is_either_down(Key::alt_left, Key::alt_right);
      io.KeySuper = is_either_down(Key::meta_left, Key::meta_right);
      state_->run_frame();
      return event.kind == Kind::key_press && captures_keyboard;
    case Kind::text: io.AddInputCharactersUTF8(event.text.c_str()); [[fallthrough]];
    case Kind::key_repeat:
    case Kind::compose: return captures_keyboard;
    case Kind::touch: return io.WantCaptureMouse;
    default: return false;
  }
}

void ImGuiTool::release_all() {
  ImGuiIO& io = state_->activate_context();
  io.ClearInputKeys();
  std::ranges::fill(io.MouseDown, false);
}

void ImGuiTool::draw(Canvas& canvas, Vec2 size) {
  state_->activate_context().DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
  // ImGui hides a window in its first frame, while it measures its size.
  if (ImGui::GetFrameCount() == 0) state_->run_frame();
  state_->run_frame();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) state_->draw_list(canvas, *data.CmdLists[i]);
}

}  // namespace lutin
