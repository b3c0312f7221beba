// Splits a sound file into streams that a codec can decode, and reads its duration and loop points. It uses no codec,
// so a browser build, which has none, gets the same values as a native build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/audio/source.hpp"

namespace lutin::detail {

/// Consecutive MPEG audio frames with one sample rate and channel count, and no tag or Xing header among them.
struct MpegLayout {
  std::vector<std::size_t> packet_offsets;  ///< Of each MPEG frame, in `EncodedStream::data`.
  int frames_per_packet = 0;
  int channels = 1;
  int rate = 0;
  std::int64_t delay = 0;        ///< The decoded frames to discard at the start.
  std::int64_t frame_count = 0;  ///< Without the delay and the padding.
};

struct EncodedStream {
  std::string data;
  std::optional<double> duration;  ///< In seconds, if the headers give it.
  std::optional<MpegLayout> mpeg;
};

struct SoundFile {
  std::vector<EncodedStream> streams;  ///< They play in sequence. There is at least one.
  LoopPoints loop;
  bool is_tracker_module = false;

  /// The duration of a file that a browser decoded to `decoded_duration` seconds. It is the headers' duration if the
  /// two differ only by a codec's delay and padding. Throws Error if the browser decoded only part of the file.
  [[nodiscard]] double reconcile_duration(double decoded_duration) const;
};

/// A file of an unknown format gives one stream of all its bytes. Throws Error if an Ogg file has no audio stream.
[[nodiscard]] SoundFile parse_sound_file(std::span<const std::byte> bytes);

// The parsers of single formats.

[[nodiscard]] SoundFile parse_ogg(std::string_view data);
[[nodiscard]] SoundFile parse_flac(std::string_view data);
/// Returns no stream if `data` is not MPEG audio.
[[nodiscard]] std::vector<EncodedStream> parse_mpeg(std::string_view data);
/// The size of the ID3v2 tag at the start of `data`, or 0 if there is none.
[[nodiscard]] std::size_t get_id3_size(std::string_view data);
/// `comments` starts at the vendor length of a Vorbis comment block. Its sample counts are at `rate`.
[[nodiscard]] LoopPoints parse_loop_comments(std::string_view comments, double rate);

}  // namespace lutin::detail
