#include "runtime/capture/frame_capture.hpp"

#include "core/usage_error.hpp"

namespace lutin::detail {

std::unique_ptr<FrameCapture> FrameCapture::start(const OutputPaths& paths, Size /*size*/, double /*fps*/) {
  if (!paths.gif.empty() || !paths.video.empty()) throw UsageError("a GIF or a video cannot be made in a browser");
  return nullptr;
}

}  // namespace lutin::detail
