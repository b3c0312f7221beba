#include "runtime/capture/video_writer.hpp"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <utility>

#include "core/file_replacement.hpp"
#include "core/output_guard.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

/// Keeps ffmpeg from reading `path` as a flag or a network address.
std::string to_file_url(const std::string& path) { return "file:" + path; }

}  // namespace

VideoWriter::TemporaryDirectory::TemporaryDirectory()
    : path(
          join_path(std::filesystem::temp_directory_path().string(), fmt::format("lutin-{}", generate_random_seed()))) {
  if (!std::filesystem::create_directory(path)) throw Error(fmt::format("{}: this directory already exists", path));
}

VideoWriter::TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

VideoWriter::VideoWriter(std::string path, Size size, double fps)
    : path_(std::move(path)),
      fps_(fps),
      silent_path_(join_path(temporary_directory_.path, fmt::format("silent{}", get_file_extension(path_)))) {
  // yuv420p needs even sizes, and players assume a wrong color space unless it is tagged.
  // clang-format off
  std::vector<std::string> arguments = {
      "ffmpeg", "-v", "error",
      "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.width, size.height),
      "-framerate", fmt::format("{}", fps), "-i", "pipe:0",
      "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p",
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
      "-crf", "18", "-preset", "veryfast", to_file_url(silent_path_)};
  // clang-format on
  try {
    encoder_.emplace(std::move(arguments), Process::Input::piped, Process::Group::separate);
  } catch (const Error& error) {
    throw Error(fmt::format("--video needs ffmpeg, and {}", error.what()));
  }
}

void VideoWriter::throw_encoder_error() const {
  throw Error(fmt::format("{}: ffmpeg could not write this video", path_));
}

void VideoWriter::add_picture(const Image& picture, double time) {
  const std::int64_t end = std::max<std::int64_t>(1, std::llround(time * fps_));
  if (frame_count_ >= end) return;
  for (const ImageData data = picture.data(); frame_count_ < end; ++frame_count_) {
    if (!encoder_->write(std::as_bytes(data.pixels()))) throw_encoder_error();
  }
}

void VideoWriter::add_sound(Audio& audio, double seconds) {
  sound_time_ += seconds;
  const std::int64_t end = std::llround(sound_time_ * Audio::rate);
  samples_.resize(2 * (end - std::exchange(sound_frame_count_, end)));
  audio.render(samples_);
  sound_.write(std::as_bytes(std::span(samples_)));
}

void VideoWriter::finish() {
  sound_.close();
  if (!encoder_->finish()) throw_encoder_error();
  OutputGuard::check_output(path_);
  FileReplacement replacement(path_);
  Process muxer({"ffmpeg", "-v", "error", "-nostdin", "-y", "-i", to_file_url(silent_path_), "-f", "f32le", "-ar",
                 std::to_string(Audio::rate), "-ac", "2", "-i", to_file_url(sound_path_), "-c:v", "copy",
                 to_file_url(replacement.output_path())},
                Process::Input::inherited, Process::Group::separate);
  if (!muxer.finish()) throw_encoder_error();
  replacement.commit();
}

}  // namespace lutin::detail
