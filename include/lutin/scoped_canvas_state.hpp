#pragma once

#include "lutin/canvas.hpp"

namespace lutin::detail {

/// Saves the state of a canvas, and restores it at the end of the scope.
class ScopedCanvasState {
 public:
  explicit ScopedCanvasState(Canvas& canvas) : canvas_(canvas) { canvas.save(); }
  ScopedCanvasState(const ScopedCanvasState&) = delete;
  ScopedCanvasState& operator=(const ScopedCanvasState&) = delete;
  ~ScopedCanvasState() { canvas_.restore(); }

 private:
  Canvas& canvas_;
};

}  // namespace lutin::detail
