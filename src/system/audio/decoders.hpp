// The native codecs. Each function throws Error, with no file name, if its input cannot be played.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "system/audio/container.hpp"
#include "system/audio/source.hpp"

namespace lutin::detail {

/// Null if libsndfile does not recognize the format.
[[nodiscard]] std::unique_ptr<Recording> open_sndfile(std::string data);
[[nodiscard]] std::unique_ptr<Recording> open_mpeg(std::string data, MpegLayout layout);
[[nodiscard]] std::unique_ptr<Recording> open_tracker_module(std::string data);
/// Plays `links` in sequence, at their highest sample rate and channel count.
[[nodiscard]] std::unique_ptr<Recording> chain_recordings(std::vector<std::unique_ptr<Recording>> links);

/// Reads and discards up to `frame_count` frames, and returns how many there were.
std::int64_t skip_frames(Decoder& decoder, int channels, std::int64_t frame_count);

}  // namespace lutin::detail
