#pragma once

// A Dear ImGui overlay. Link lutin::imgui.

#include <cstdint>
#include <functional>
#include <memory>

#include "lutin/app.hpp"

namespace lutin {

/// Installs Dear ImGui as the app's Tool for the lifetime of this object.
class ImGuiTool final : public Tool {
 public:
  /// `build` makes the ImGui calls. It runs for each presented frame and for some input events, never within a tick.
  ImGuiTool(App& app, std::function<void()> build);
  ImGuiTool(const ImGuiTool&) = delete;
  ImGuiTool& operator=(const ImGuiTool&) = delete;
  ~ImGuiTool() override;

  /// The texture id of `image` for `ImGui::Image`. Call it within `build`; the id is valid for that frame.
  [[nodiscard]] void* texture(const Image& image);

  bool take(const InputEvent& event) override;
  void release_all() override;
  void draw(Canvas& canvas, Vec2 size) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lutin
