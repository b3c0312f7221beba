#include "system/audio/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

Stereo read_stereo_frame(const float* values, int channels, std::int64_t frame) {
  return {values[frame * channels], values[frame * channels + channels - 1]};
}

}  // namespace

void validate_sound_format(int channels, int rate) {
  if (channels < 1 || channels > 2)
    throw Error(fmt::format("a sound must be mono or stereo, got {} channels", channels));
  if (rate < 1000 || rate > 384000)
    throw Error(fmt::format("a sound's rate must be within the limits of 1000 and 384000 Hz, got {}", rate));
}

void sanitize_samples(std::span<float> values) {
  for (float& value : values) value = std::isnan(value) ? 0 : std::clamp(value, -1000.0F, 1000.0F);
}

std::optional<LoopRange> resolve_loop(LoopPoints requested, LoopPoints stored, int rate, std::int64_t frame_count) {
  if (frame_count == 0) return std::nullopt;
  const auto to_frame = [&](std::optional<double> seconds, std::int64_t fallback) {
    const double frame = std::round(seconds.value_or(0) * rate);
    return frame > 0 && frame < static_cast<double>(frame_count) ? static_cast<std::int64_t>(frame) : fallback;
  };
  const std::int64_t start = to_frame(requested.start ? requested.start : stored.start, 0);
  const std::int64_t end = to_frame(requested.end ? requested.end : stored.end, frame_count);
  if (start < end) return LoopRange{start, end};
  // A requested point overrides a stored point that contradicts it.
  if (requested.start && requested.end) return LoopRange{start, start + 1};
  return requested.end ? LoopRange{0, end} : LoopRange{start, frame_count};
}

bool SampleSource::fetch(std::int64_t first, std::span<Stereo> frames) {
  const std::int64_t length = samples_->frames();
  std::int64_t index = loop_ ? loop_->wrap(first) : first;
  for (Stereo& frame : frames) {
    frame =
        index >= 0 && index < length ? read_stereo_frame(samples_->values.data(), samples_->channels, index) : Stereo();
    ++index;
    if (loop_ && index == loop_->end) index = loop_->start;
  }
  return true;
}

StreamSource::StreamSource(std::shared_ptr<const Recording> recording, std::optional<LoopRange> loop)
    : recording_(std::move(recording)), decoder_(recording_->open()), loop_(loop), ring_(capacity) {}

void StreamSource::fill(std::int64_t target_frame_count) {
  while (end_ == endless && write_position_ + batch_size <= read_position_ + target_frame_count) {
    const std::int64_t count = append_batch();
    write_position_ += count;
    if (count == 0) end_ = write_position_.load();
  }
}

std::int64_t StreamSource::append_batch() {
  const std::int64_t first = write_position_;
  const std::int64_t loop_length = loop_ ? loop_->end - loop_->start : endless;
  // A short loop is still in the ring. Copying it avoids a seek, which costs more than a whole batch, for each repeat.
  if (loop_length < capacity && first >= loop_->end) {
    for (std::int64_t i = first; i < first + batch_size; ++i) get_frame(i) = get_frame(i - loop_length);
    return batch_size;
  }
  const std::int64_t position = loop_ ? loop_->wrap(first) : first;
  if (loop_ && first >= loop_->end && position == loop_->start && !decoder_->seek(position)) return 0;
  const std::int64_t expected = std::min(batch_size, (loop_ ? loop_->end : recording_->frames) - position);
  std::array<float, 2 * batch_size> buffer{};
  const std::span<float> values = std::span(buffer).first(static_cast<std::size_t>(expected * recording_->channels));
  const auto count = static_cast<std::int64_t>(decoder_->read(values));
  sanitize_samples(values);
  for (std::int64_t i = 0; i < count; ++i)
    get_frame(first + i) = read_stereo_frame(values.data(), recording_->channels, i);
  if (count == 0 && loop_ && first > loop_->start && first < loop_->end) {
    loop_->end = first;  // The file is truncated, so the loop ends where its data does.
    return append_batch();
  }
  return count;
}

bool StreamSource::fetch(std::int64_t first, std::span<Stereo> frames) {
  read_position_ = std::max<std::int64_t>(first, 0);
  const bool is_complete = end_ != endless;
  const std::int64_t write_position = write_position_;
  if (!is_complete && first + std::ssize(frames) > write_position) return false;
  for (std::int64_t index = first; Stereo& frame : frames) {
    frame = index >= 0 && index < write_position ? get_frame(index) : Stereo();
    ++index;
  }
  return true;
}

}  // namespace lutin::detail
