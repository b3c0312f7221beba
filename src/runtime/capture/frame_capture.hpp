#pragma once

#include <memory>

#include "lutin/audio.hpp"
#include "runtime/capture/output_files.hpp"

namespace lutin::detail {

/// Encodes the frames and sound of a run as its GIF and its video.
class FrameCapture {
 public:
  /// Null if `paths` requests neither. Every frame has `size`.
  [[nodiscard]] static std::unique_ptr<FrameCapture> start(const OutputPaths& paths, Size size, double fps);
  virtual ~FrameCapture() = default;

  /// Shows `picture` from the end of the previous frame until `time`, in seconds.
  virtual void add_picture(const Image& picture, double time) = 0;
  /// Renders the next `seconds` of `audio`.
  virtual void add_sound(Audio& audio, double seconds) = 0;
  virtual void finish() = 0;
};

}  // namespace lutin::detail
