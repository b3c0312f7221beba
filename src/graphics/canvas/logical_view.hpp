#pragma once

#include "graphics/display_list/clip_stack.hpp"
#include "graphics/display_list/recorder.hpp"

namespace lutin::detail {

/// A copy of a canvas's buffer at the canvas's logical size, for reading a canvas whose buffer has another resolution.
class LogicalView {
 public:
  /// `surface` has the logical size.
  explicit LogicalView(std::unique_ptr<Surface> surface) : recorder_(std::move(surface)) {}

  /// Resamples the tiles of `buffer` that have changed since the last call.
  [[nodiscard]] Surface& update(const Image& buffer);

 private:
  Recorder recorder_;
  ClipStack clips_;
  TileVersions buffer_versions_;
  std::uint64_t serial_ = 0;  ///< Of the copy after the last update. A lost GL context changes it.
};

}  // namespace lutin::detail
