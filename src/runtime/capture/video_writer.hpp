// Writes a run as a video, through ffmpeg. Frames are encoded as they come, and the sound is muxed in at the end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "lutin/audio.hpp"
#include "lutin/image.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {

class VideoWriter {
 public:
  /// The format follows from the extension. Throws Error if there is no ffmpeg.
  VideoWriter(std::string path, Size size, double fps);

  /// Shows `picture`, which has the video's size, from the end of the previous frame until `time`.
  void add_picture(const Image& picture, double time);
  void add_sound(Audio& audio, double seconds);
  void finish();

 private:
  /// It is removed, with its contents, by the destructor.
  struct TemporaryDirectory {
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    std::string path;
  };

  [[noreturn]] void throw_encoder_error() const;

  std::string path_;
  double fps_;
  TemporaryDirectory temporary_directory_;
  std::string silent_path_;
  std::string sound_path_ = join_path(temporary_directory_.path, "sound");
  OutputFile sound_{sound_path_};
  std::optional<Process> encoder_;
  std::int64_t frame_count_ = 0;
  std::int64_t sound_frame_count_ = 0;
  double sound_time_ = 0;
  std::vector<float> samples_;
};

}  // namespace lutin::detail
