#pragma once

#include "lutin/audio.hpp"
#include "lutin/canvas.hpp"
#include "runtime/app/options.hpp"
#include "runtime/storage/save_manager.hpp"
#include "system/platform/window.hpp"

namespace lutin::detail {

/// The options and devices of one run. It does not change once the run has started.
struct RunContext {
  const Options& options;
  Window* window = nullptr;          ///< Null in a headless run.
  WarningHandler warn;               ///< Reports a problem that does not end the run.
  const gl::Renderer* gl = nullptr;  ///< Null if the CPU renderer draws.
  Audio::Output audio_output = Audio::Output::none;
  bool starts_immediately = false;  ///< Whether the first tick is due at once, so that a new window is not blank.
  bool is_manual = false;           ///< Whether a ManualApp's loop runs each tick of the first game.
};

}  // namespace lutin::detail
