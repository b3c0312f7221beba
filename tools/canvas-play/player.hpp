#pragma once

#include <functional>
#include <string>

#include "lutin/canvas.hpp"

namespace play {

using CanvasFactory = std::function<lutin::Canvas(lutin::Size)>;

struct ScriptResult {
  std::string name;
  std::string failure;  ///< The first failure, or "" if the script passed.
  lutin::Image image;
};

/// Runs every step of the script `file`, even after a failure, so that the image is complete.
[[nodiscard]] ScriptResult play_script(const std::string& file, const CanvasFactory& make_canvas);

}  // namespace play
