// Dear ImGui over a game. Input that its window captures never reaches the game, and F5 freezes only the game.
#include <imgui.h>

#include <lutin/imgui_tool.hpp>
#include <lutin/lutin.hpp>
using namespace lutin;

struct Fountain : Game {
  float emission_rate = 300;
  float background[3] = {0.07F, 0.09F, 0.16F};
  char caption[64] = "Click to move the fountain";
  Vec2 emitter_position = {520, 380};
  Image hero_image = app.assets.image("hero.png");
  Emitter emitter{{.life = {1, 2},
                   .speed = {250, 420},
                   .angle = {-1.85, -1.3},
                   .gravity = {0, 400},
                   .colors = {"white", "#58b0ff", "#2050c000"},
                   .radii = {2, 4},
                   .capacity = 5000}};
  ImGuiTool gui{app, [this] { build_gui(); }};

  void build_gui() {
    ImGui::SetNextWindowPos({20, 20}, ImGuiCond_Once);
    ImGui::Begin("Fountain", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SliderFloat("rate", &emission_rate, 0, 2000);
    ImGui::ColorEdit3("background", background);
    ImGui::InputText("caption", caption, sizeof caption);
    if (ImGui::Button("Burst")) emitter.burst(emitter_position, 500);
    ImGui::Image(gui.texture(hero_image), {48, 48});
    ImGui::End();
  }

  void update(const Tick& tick) override {
    if (tick.input.held(Mouse::left) || tick.input.pressed(Mouse::left)) emitter_position = tick.input.pointer();
    if (tick.input.pressed(Key::escape)) app.quit();
    emitter.stream(emitter_position, emission_rate * tick.dt);
    emitter.step(tick.dt);
  }

  void draw(Canvas& canvas, const Frame& frame) const override {
    const auto get_channel = [&](int channel) { return static_cast<int>(255 * background[channel]); };
    canvas.clear({get_channel(0), get_channel(1), get_channel(2)});
    emitter.draw(canvas, frame);
    canvas.set_fill_style("white");
    canvas.set_font("20px sans-serif");
    canvas.fill_text(caption, 20, 455);
  }

  void watch(Watches& watch) const override {
    watch("spout", emitter_position);
    watch("caption", caption);
  }
};

int main(int argc, char** argv) { return run<Fountain>({.title = "ImGui", .size = {800, 480}}, argc, argv); }
