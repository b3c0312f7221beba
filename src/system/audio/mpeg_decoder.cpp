// MPEG audio, through libmpg123. It is fed the frames that `parse_mpeg` found, so it only decodes.

#include <mpg123.h>

#include <algorithm>

#include "system/audio/decoders.hpp"

namespace lutin::detail {
namespace {

class MpegDecoder final : public Decoder {
 public:
  MpegDecoder(std::string_view data, const MpegLayout& layout) : data_(data), layout_(layout) {
    handle_.reset(mpg123_new(nullptr, nullptr));
    mpg123_param(handle_.get(), MPG123_REMOVE_FLAGS, MPG123_GAPLESS | MPG123_AUTO_RESAMPLE, 0);
    mpg123_param(handle_.get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_IGNORE_INFOFRAME | MPG123_NO_READAHEAD, 0);
    mpg123_format_none(handle_.get());
    mpg123_format(handle_.get(), layout.rate, layout.channels == 1 ? MPG123_MONO : MPG123_STEREO, MPG123_ENC_FLOAT_32);
    seek(0);
  }

  std::size_t read(std::span<float> values) override {
    const std::int64_t count = std::min<std::int64_t>(std::ssize(values) / layout_.channels, remaining_);
    remaining_ -= count;
    auto output = std::as_writable_bytes(values.first(static_cast<std::size_t>(count * layout_.channels)));
    while (!output.empty()) {
      std::size_t size = 0;
      const int status =
          mpg123_read(handle_.get(), reinterpret_cast<unsigned char*>(output.data()), output.size(), &size);
      output = output.subspan(size);
      if (size == 0 && status != MPG123_NEW_FORMAT && !feed_packet()) break;
    }
    std::ranges::fill(output, std::byte{0});  // Frames that are damaged still count towards the duration.
    return static_cast<std::size_t>(count);
  }

  bool seek(std::int64_t frame) override {
    // A packet's output depends on the two packets before it, and theirs on a bit reservoir of up to 511 earlier bytes.
    constexpr std::size_t overlap_packet_count = 2;
    constexpr std::size_t preroll_size = 2048;
    const std::vector<std::size_t>& offsets = layout_.packet_offsets;
    const std::int64_t target = frame + layout_.delay;
    const std::size_t target_packet =
        std::min(static_cast<std::size_t>(target / layout_.frames_per_packet), offsets.size() - 1);
    const std::size_t overlap_packet = target_packet - std::min(target_packet, overlap_packet_count);
    next_packet_ = overlap_packet;
    while (next_packet_ > 0 && offsets[overlap_packet] - offsets[next_packet_] < preroll_size) --next_packet_;

    const std::int64_t first_frame = static_cast<std::int64_t>(next_packet_) * layout_.frames_per_packet;
    remaining_ = layout_.delay + layout_.frame_count - first_frame;
    if (mpg123_open_feed(handle_.get()) != MPG123_OK) remaining_ = 0;
    return skip_frames(*this, layout_.channels, target - first_frame) == target - first_frame;
  }

 private:
  bool feed_packet() {
    const std::vector<std::size_t>& offsets = layout_.packet_offsets;
    if (next_packet_ == offsets.size()) return false;
    const std::size_t start = offsets[next_packet_++];
    const std::size_t end = next_packet_ < offsets.size() ? offsets[next_packet_] : data_.size();
    return mpg123_feed(handle_.get(), reinterpret_cast<const unsigned char*>(&data_[start]), end - start) == MPG123_OK;
  }

  std::string_view data_;
  const MpegLayout& layout_;
  std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{nullptr, mpg123_delete};
  std::size_t next_packet_ = 0;
  std::int64_t remaining_ = 0;  ///< In frames.
};

struct MpegRecording final : Recording {
  [[nodiscard]] std::unique_ptr<Decoder> open() const override { return std::make_unique<MpegDecoder>(data, layout); }

  std::string data;
  MpegLayout layout;
};

}  // namespace

std::unique_ptr<Recording> open_mpeg(std::string data, MpegLayout layout) {
  auto recording = std::make_unique<MpegRecording>();
  recording->channels = layout.channels;
  recording->rate = layout.rate;
  recording->frames = layout.frame_count;
  recording->data = std::move(data);
  recording->layout = std::move(layout);
  return recording;
}

}  // namespace lutin::detail
