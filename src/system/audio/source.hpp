// The sample sources of voices. A source unrolls its loop, so the mixer reads one continuous sequence of frames, and
// interpolates across the loop point with no special case.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace lutin::detail {

struct Stereo {
  float left = 0;
  float right = 0;
};

/// In seconds.
struct LoopPoints {
  std::optional<double> start;
  std::optional<double> end;
};

/// The frames from `start` up to but not including `end`. It is never empty.
struct LoopRange {
  std::int64_t start = 0;
  std::int64_t end = 1;

  /// The source frame that plays at `position`, which counts the frames of every repeat.
  [[nodiscard]] std::int64_t wrap(std::int64_t position) const {
    return position < end ? position : start + (position - end) % (end - start);
  }
};

/// Combines the caller's loop points with the file's. A point outside the sound is replaced by its start or end.
/// Returns nothing for an empty sound.
[[nodiscard]] std::optional<LoopRange> resolve_loop(LoopPoints requested, LoopPoints stored, int rate,
                                                    std::int64_t frame_count);

struct Samples {
  std::vector<float> values;
  int channels = 1;
  int rate = 48000;
  double duration = 0;  ///< As `Recording::duration`.
  LoopPoints loop;
  /// The version that hot reload replaced, kept so that a span of its values stays valid.
  std::shared_ptr<const Samples> previous;

  [[nodiscard]] std::int64_t frames() const { return std::ssize(values) / channels; }
};

/// The Catmull-Rom curve from `b` at `t` = 0 to `c` at `t` = 1.
[[nodiscard]] inline float interpolate_cubic(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/// Throws Error unless `channels` is 1 or 2, and `rate` is from 1,000 to 384,000 Hz.
void validate_sound_format(int channels, int rate);
/// Replaces NaN in `values` with 0 and clamps the rest, so that one invalid sample cannot corrupt the mix.
void sanitize_samples(std::span<float> values);

/// Reads a file's samples sequentially. It does not throw: corrupt data ends the stream.
class Decoder {
 public:
  virtual ~Decoder() = default;
  /// Returns the number of frames read, which is less than `values` holds only at the end.
  virtual std::size_t read(std::span<float> values) = 0;
  virtual bool seek(std::int64_t frame) = 0;
};

/// The bytes of a sound file. It is abstract so that a game with no sound files links no decoder.
class Recording {
 public:
  virtual ~Recording() = default;
  [[nodiscard]] virtual std::unique_ptr<Decoder> open() const = 0;

  int channels = 1;
  int rate = 48000;
  std::int64_t frames = 0;
  /// In seconds, and the same on every platform. `frames / rate` is not: a browser resamples as it decodes.
  double duration = 0;
  LoopPoints loop;
};

/// Throws Error, which starts with `name`, unless the bytes are a sound that can be played.
[[nodiscard]] std::shared_ptr<const Recording> open_recording(std::span<const std::byte> bytes, std::string_view name);

/// `fetch` and `end` are for the audio thread, and neither lock nor allocate.
class VoiceSource {
 public:
  static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

  virtual ~VoiceSource() = default;
  /// Fills `frames` from the index `first`, which must not decrease between calls. Frames outside the sound are silent.
  /// Returns false on an underrun, when they are not decoded yet.
  virtual bool fetch(std::int64_t first, std::span<Stereo> frames) = 0;
  [[nodiscard]] virtual std::int64_t end() const = 0;
};

class SampleSource final : public VoiceSource {
 public:
  SampleSource(std::shared_ptr<const Samples> samples, std::optional<LoopRange> loop)
      : samples_(std::move(samples)), loop_(loop) {}

  bool fetch(std::int64_t first, std::span<Stereo> frames) override;
  [[nodiscard]] std::int64_t end() const override { return loop_ ? endless : samples_->frames(); }

 private:
  std::shared_ptr<const Samples> samples_;
  std::optional<LoopRange> loop_;
};

/// A single-producer, single-consumer ring buffer: one thread decodes into it while the audio thread reads.
class StreamSource final : public VoiceSource {
 public:
  static constexpr std::int64_t capacity = 1 << 16;

  StreamSource(std::shared_ptr<const Recording> recording, std::optional<LoopRange> loop);

  /// Decodes until about `target_frame_count` unread frames are buffered.
  void fill(std::int64_t target_frame_count = capacity);
  bool fetch(std::int64_t first, std::span<Stereo> frames) override;
  [[nodiscard]] std::int64_t end() const override { return end_; }

 private:
  static constexpr std::int64_t batch_size = 2048;

  /// Appends up to `batch_size` frames to the ring, and returns their count, which is 0 at the end.
  std::int64_t append_batch();
  [[nodiscard]] Stereo& get_frame(std::int64_t position) {
    return ring_[static_cast<std::size_t>(position % capacity)];
  }

  std::shared_ptr<const Recording> recording_;
  std::unique_ptr<Decoder> decoder_;
  std::optional<LoopRange> loop_;
  std::vector<Stereo> ring_;
  std::atomic<std::int64_t> write_position_ = 0;
  std::atomic<std::int64_t> read_position_ = 0;  ///< The first frame that the reader may still request.
  std::atomic<std::int64_t> end_ = endless;
};

}  // namespace lutin::detail
