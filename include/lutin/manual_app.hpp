#pragma once

#include <memory>

#include "lutin/app.hpp"

namespace lutin {

namespace detail {
struct ManualRun;
}

/// An App for a program that writes its own loop. Each pass is one tick, which both updates and draws, so the standard
/// flags and replays work as they do with `run`.
///
///     ManualApp app({.title = "Ball"}, argc, argv);
///     while (app.next_frame()) app.canvas.fill_circle(app.input.pointer(), 9);
///     return app.status();
class ManualApp : public App {
 public:
  /// If the run cannot start, or `--help` was asked for, it prints what `run` would and ends the program.
#ifdef __EMSCRIPTEN__
  __attribute__((unavailable("a browser keeps the loop to itself, so use run()")))
#endif
  explicit ManualApp(Settings settings = {}, int argc = 0, const char* const* argv = nullptr);
  /// Ends a run that is still going, with its output files, and writes the saved values.
  ~ManualApp();

  /// Shows what was drawn, waits for the next tick, and returns false if there is none.
  [[nodiscard]] bool next_frame();
  /// For `main` to return, once `next_frame` has returned false.
  [[nodiscard]] int status() const;

  /// For the parts that take one.
  [[nodiscard]] Tick tick() const;
  [[nodiscard]] Frame frame() const;

  Canvas& canvas;  ///< Each pass finds its default state, and the pixels of the last.
  const Input& input;
  const double dt;
  Watches watch;  ///< Each pass publishes anew.

 private:
  explicit ManualApp(std::unique_ptr<detail::ManualRun> run);

  std::unique_ptr<detail::ManualRun> run_;
};

}  // namespace lutin
