#include "runtime/capture/frame_capture.hpp"

#include <optional>
#include <utility>

#include "core/file_replacement.hpp"
#include "core/output_guard.hpp"
#include "graphics/image/gif_writer.hpp"
#include "lutin/error.hpp"
#include "runtime/capture/video_writer.hpp"

namespace lutin::detail {
namespace {

class GifOutput {
 public:
  explicit GifOutput(const std::string& path) : path_(path), replacement_(path), writer_(replacement_.output_path()) {}

  void add_picture(const Image& picture, double end_time) { writer_.add(picture, std::exchange(time_, end_time)); }

  void finish() {
    writer_.finish(time_);
    OutputGuard::check_output(path_);
    replacement_.commit();
  }

 private:
  std::string path_;
  FileReplacement replacement_;
  GifWriter writer_;
  double time_ = 0;
};

class FileCapture final : public FrameCapture {
 public:
  FileCapture(const OutputPaths& paths, Size size, double fps) {
    if (!paths.video.empty()) video_.emplace(paths.video, size, fps);
    if (!paths.gif.empty()) gif_.emplace(paths.gif);
  }

  void add_picture(const Image& picture, double time) override {
    if (gif_) gif_->add_picture(picture, time);
    if (video_) video_->add_picture(picture, time);
  }

  void add_sound(Audio& audio, double seconds) override {
    if (video_) video_->add_sound(audio, seconds);
  }

  void finish() override {
    try {
      if (gif_) gif_->finish();
    } catch (const Error&) {
      if (video_) video_->finish();
      throw;
    }
    if (video_) video_->finish();
  }

 private:
  std::optional<VideoWriter> video_;
  std::optional<GifOutput> gif_;
};

}  // namespace

std::unique_ptr<FrameCapture> FrameCapture::start(const OutputPaths& paths, Size size, double fps) {
  if (paths.gif.empty() && paths.video.empty()) return nullptr;
  return std::make_unique<FileCapture>(paths, size, fps);
}

}  // namespace lutin::detail
