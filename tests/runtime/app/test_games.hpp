// Small games that the tests of the runtime layer share.
#pragma once

#include <gmock/gmock.h>

#include <lutin/lutin.hpp>

#include "runtime/app/loop_fixture.hpp"

namespace lutin::test {

using testing::HasSubstr;
using Flags = std::vector<std::string>;

/// Reads every kind of input, and has tunables, a flag and a saved value.
struct Sample : Game {
  Tunable<double> speed{app, "speed", 60, 0, 1000};
  Tunable<std::string> name{app, "name", "Ann"};
  Tunable<int> fail_at{app, "fail_at", -1};
  double x = 0;
  int runs = app.saves.get<int>("runs", 0);
  std::string typed;
  Vec2 sum;

  void update(const Tick& tick) override {
    const Input& input = tick.input;
    if (tick.number == fail_at) throw Error("it broke");
    x += input.direction().x * speed * tick.dt;
    typed += input.text();
    sum += input.wheel() + input.gamepad(1).right_stick() + (input.held(Mouse::right) ? input.pointer() : Vec2());
    for (const Touch& touch : input.touches()) sum += touch.position;
    if (input.pressed(Key::enter)) app.saves.set("runs", ++runs);
    if (input.pressed(Key::escape)) app.quit();
    tick.random.bits();
  }
  void draw(Canvas& canvas, const Frame& /*frame*/) const override {
    canvas.clear();
    canvas.fill_rect(x, 0, 4, 4);
  }
  void watch(Watches& watch) const override {
    watch("x", x);
    watch("runs", runs);
    watch("text", name.get() + typed + app.flag("level").value_or(""));
    watch("sum", sum);
  }
};

inline Program make_sample_program() {
  return program<Sample>(
      {.title = "Sample", .size = {80, 20}, .background = "white", .flags = {{"level", "Where", "N"}}});
}

inline Outcome run_sample(const Flags& flags, std::string_view replay = {}) {
  return run_headless(make_sample_program(), flags, replay);
}

/// Logs its input, and the positions that it draws.
struct Probe : Game {
  Tunable<double> speed{app, "speed", 100, 0, 1000};
  Body hero{.size = {10, 10}};
  Camera camera{.size = app.size()};
  bool is_stepping = true;
  int presses = 0;
  bool held = false;
  Vec2 pointer;
  mutable std::vector<double> world_origin_xs, hero_screen_xs;

  void update(const Tick& tick) override {
    presses += tick.input.pressed(Key::space) ? 1 : 0;
    held = tick.input.held(Key::space);
    pointer = tick.input.pointer();
    if (!is_stepping) return;
    hero.velocity = Vec2(speed.get(), 0) + tick.input.direction() * 100;
    hero.step(tick.dt);
    camera.follow(hero, tick.dt);
  }
  void draw(Canvas& canvas, const Frame& frame) const override {
    world_origin_xs.push_back((camera.at(frame) * Vec2()).x);
    hero_screen_xs.push_back((camera.at(frame) * hero.at(frame)).x);
    canvas.set_fill_style("red");
    if (frame.number == 0) canvas.fill_rect(0, 0, 10, 10);
  }
  void watch(Watches& watch) const override { watch("hero", hero.position); }
};

inline Program make_probe_program(Settings settings = {.size = {320, 180}}) {
  return program<Probe>(std::move(settings));
}

/// Collects typed text and dropped paths.
struct Listener : Game {
  std::string received_text;

  void update(const Tick& tick) override {
    received_text += tick.input.text();
    for (const std::string& path : tick.input.dropped_files()) received_text += path;
  }
  void draw(Canvas& canvas, const Frame& /*frame*/) const override {
    canvas.clear("red");
    canvas.fill_rect(0, 0, 0.5, 10);
  }
  void watch(Watches& watch) const override { watch("heard", received_text); }
};

inline Program make_listener_program() { return program<Listener>({.size = {10, 10}}); }

}  // namespace lutin::test
