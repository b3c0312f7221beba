// Selects the native codec for each stream of a sound file.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lutin/error.hpp"
#include "system/audio/decoders.hpp"

namespace lutin::detail {
namespace {

/// Null if the format is not recognized.
std::unique_ptr<Recording> open_streams(SoundFile file) {
  if (file.is_tracker_module) return open_tracker_module(std::move(file.streams[0].data));
  std::vector<std::unique_ptr<Recording>> links;
  double total_duration = 0;
  for (EncodedStream& stream : file.streams) {
    std::unique_ptr<Recording> link =
        stream.mpeg ? open_mpeg(std::move(stream.data), std::move(*stream.mpeg)) : open_sndfile(std::move(stream.data));
    if (!link) return nullptr;
    // The headers' duration is the one that a browser uses. The codec's overrides it if they differ by a whole frame.
    link->duration = static_cast<double>(link->frames) / link->rate;
    if (stream.duration && std::abs(*stream.duration - link->duration) * link->rate < 0.99)
      link->duration = *stream.duration;
    total_duration += link->duration;
    links.push_back(std::move(link));
  }
  std::unique_ptr<Recording> recording = links.size() == 1 ? std::move(links[0]) : chain_recordings(std::move(links));
  recording->duration = total_duration;
  recording->loop = file.loop;
  return recording;
}

}  // namespace

std::int64_t skip_frames(Decoder& decoder, int channels, std::int64_t frame_count) {
  std::array<float, 4096> buffer{};
  std::int64_t skipped = 0;
  while (skipped < frame_count) {
    const std::int64_t batch_size = std::min<std::int64_t>(std::ssize(buffer) / channels, frame_count - skipped);
    const std::size_t count = decoder.read(std::span(buffer).first(static_cast<std::size_t>(batch_size * channels)));
    if (count == 0) break;
    skipped += static_cast<std::int64_t>(count);
  }
  return skipped;
}

std::shared_ptr<const Recording> open_recording(std::span<const std::byte> bytes, std::string_view name) {
  if (bytes.empty()) throw Error(fmt::format("{}: the file is empty", name));
  try {
    if (std::unique_ptr<Recording> recording = open_streams(parse_sound_file(bytes))) return recording;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: cannot read this sound: {}", name, error.what()));
  }
  throw Error(fmt::format("{}: not a WAV, Ogg, FLAC or MP3 sound, or a MOD, XM, S3M or IT module", name));
}

}  // namespace lutin::detail
