#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lutin/app.hpp"
#include "runtime/app/run_context.hpp"

namespace lutin::detail {

/// A transparent canvas on the run's renderer.
[[nodiscard]] Canvas make_canvas(const RunContext& context, Size size);

/// How one game is presented: its canvas, background, post-processing effect, tools and frame rate. None of it affects
/// the simulation.
class GameView {
 public:
  using ToolList = std::shared_ptr<std::vector<Tool*>>;

  /// Throws Error if the size or the frame rate of `settings` is invalid. Both arguments must outlive it.
  GameView(const RunContext& context, const Settings& settings);

  [[nodiscard]] Canvas& canvas() { return canvas_; }
  /// Resets the canvas's state, and gives it the resolution at which a target of `target_size` pixels shows it.
  void prepare_canvas(Size target_size);
  /// Clears the canvas and the effect, for a restart.
  void reset();
  /// Returns whether the GL context has been lost since the last call. `loss_count` counts its losses in the run.
  bool update_context_loss_count(int loss_count);

  /// The letterboxed area that the game takes in a target of `target_size` pixels.
  [[nodiscard]] Rect get_area(Size target_size) const;
  /// Draws the background and the canvas, through the effect, into `area` of `target`.
  void compose(Canvas& target, const Rect& area);
  /// Whether `compose` would only draw the canvas over the background color.
  [[nodiscard]] bool is_plain() const { return background_tile_.empty() && effect_.empty(); }
  [[nodiscard]] Color background_color() const { return background_color_; }
  void set_background(Color color, const Image& tile);
  void set_effect(const Effect& effect) { effect_ = effect; }

  /// In hertz. 0 follows the display.
  [[nodiscard]] double requested_frame_rate() const { return requested_frame_rate_; }
  /// Throws Error if `rate` is out of range.
  void request_frame_rate(double rate);
  /// The target frame rate on this machine, in hertz.
  [[nodiscard]] double get_frame_rate() const;

  /// A Tool adds and removes itself.
  [[nodiscard]] const ToolList& tools() const { return tools_; }
  /// The newest tool, or null.
  [[nodiscard]] Tool* get_active_tool() const { return tools_->empty() ? nullptr : tools_->back(); }
  [[nodiscard]] bool is_overlay_enabled() const { return is_overlay_enabled_; }
  void set_overlay_enabled(bool is_enabled) { is_overlay_enabled_ = is_enabled; }
  /// `area` is in the canvas's units.
  void request_text_area(const Rect& area) { text_area_request_ = area; }
  [[nodiscard]] std::optional<Rect> take_text_area_request();

 private:
  void compose_without_effect(Canvas& target, const Rect& area) const;

  const RunContext& context_;
  const Settings& settings_;
  Canvas canvas_;
  Color background_color_;
  Image background_tile_;
  Effect effect_;
  std::optional<Canvas> effect_input_;
  ToolList tools_ = std::make_shared<std::vector<Tool*>>();
  double requested_frame_rate_ = 0;
  bool is_overlay_enabled_;
  std::optional<Rect> text_area_request_;
  int context_loss_count_ = 0;  ///< At its last frame.
};

}  // namespace lutin::detail
