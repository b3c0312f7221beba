#pragma once

#include <memory>
#include <string_view>

#include "lutin/image.hpp"

namespace lutin::detail {

/// Streams frames to an endlessly looping GIF. Memory use does not grow with the frame count.
class GifWriter {
 public:
  /// Opens `path` immediately, so that an unwritable path throws Error before any work.
  explicit GifWriter(std::string_view path);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  /// Without `finish`, the file still holds the frames so far.
  ~GifWriter();

  /// Appends `frame`, composited over black, at `time` in seconds. Players slow down frames shorter than 1/50 s, so a
  /// frame that follows sooner is dropped. Every frame must have the size of the first.
  void add(const Image& frame, double time);
  /// Shows the last frame until `time`, and closes the file.
  void finish(double time);

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace lutin::detail
