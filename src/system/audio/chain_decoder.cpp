// A sequence of recordings as one: the links of a chained Ogg file, or MP3 files that were concatenated.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "lutin/error.hpp"
#include "system/audio/decoders.hpp"

namespace lutin::detail {
namespace {

/// Converts a recording to a sample rate and channel count that are at least its own, by cubic interpolation.
class ConvertingDecoder final : public Decoder {
 public:
  ConvertingDecoder(const Recording& source, const Recording& target, std::int64_t frame_count)
      : source_(source), target_(target), decoder_(source.open()), frame_count_(frame_count) {}

  std::size_t read(std::span<float> values) override {
    const std::int64_t count = std::min<std::int64_t>(std::ssize(values) / target_.channels, frame_count_ - position_);
    for (std::int64_t i = 0; i < count; ++i, ++position_) {
      const std::int64_t scaled_position = position_ * source_.rate;
      while (source_position_ < scaled_position / target_.rate + 3) shift_window();
      const float t = static_cast<float>(scaled_position % target_.rate) / static_cast<float>(target_.rate);
      for (int channel = 0; channel < target_.channels; ++channel) {
        const std::array<float, 4>& taps = window_[std::min(channel, source_.channels - 1)];
        values[static_cast<std::size_t>(i * target_.channels + channel)] =
            interpolate_cubic(taps[0], taps[1], taps[2], taps[3], t);
      }
    }
    return static_cast<std::size_t>(count);
  }

  bool seek(std::int64_t frame) override {
    position_ = frame;
    source_position_ = std::max<std::int64_t>(frame * source_.rate / target_.rate - 1, 0);
    window_ = {};
    unread_ = {};
    return decoder_->seek(source_position_);
  }

 private:
  /// Appends the next source frame to the window, or silence past the end.
  void shift_window() {
    if (unread_.empty()) unread_ = std::span(buffer_).first(decoder_->read(buffer_) * source_.channels);
    for (int channel = 0; channel < source_.channels; ++channel) {
      std::array<float, 4>& taps = window_[channel];
      taps = {taps[1], taps[2], taps[3], unread_.empty() ? 0 : unread_[channel]};
    }
    if (!unread_.empty()) unread_ = unread_.subspan(source_.channels);
    ++source_position_;
  }

  const Recording& source_;
  const Recording& target_;
  std::unique_ptr<Decoder> decoder_;
  std::int64_t frame_count_;
  std::int64_t position_ = 0;
  std::int64_t source_position_ = 0;              ///< The index of the source frame after the window.
  std::array<std::array<float, 4>, 2> window_{};  ///< The last four source samples of each channel.
  std::array<float, 2048> buffer_{};
  std::span<const float> unread_;
};

struct ChainRecording final : Recording {
  [[nodiscard]] std::unique_ptr<Decoder> open() const override;

  [[nodiscard]] std::unique_ptr<Decoder> open_link(std::size_t index) const {
    const Recording& link = *links[index];
    if (link.rate == rate && link.channels == channels) return link.open();
    return std::make_unique<ConvertingDecoder>(link, *this, start_frames[index + 1] - start_frames[index]);
  }

  std::vector<std::unique_ptr<Recording>> links;
  std::vector<std::int64_t> start_frames;  ///< Of each link, and then the total.
};

class ChainDecoder final : public Decoder {
 public:
  explicit ChainDecoder(const ChainRecording& chain) : chain_(chain), decoder_(chain.open_link(0)) {}

  std::size_t read(std::span<float> values) override {
    const auto channels = static_cast<std::size_t>(chain_.channels);
    std::size_t count = decoder_->read(values);
    while (count < values.size() / channels && index_ + 1 < chain_.links.size()) {
      decoder_ = chain_.open_link(++index_);
      count += decoder_->read(values.subspan(count * channels));
    }
    return count;
  }

  bool seek(std::int64_t frame) override {
    if (frame >= chain_.frames) return false;
    const std::vector<std::int64_t>& starts = chain_.start_frames;
    index_ = static_cast<std::size_t>(std::ranges::upper_bound(starts, frame) - starts.begin()) - 1;
    decoder_ = chain_.open_link(index_);
    return frame == starts[index_] || decoder_->seek(frame - starts[index_]);
  }

 private:
  const ChainRecording& chain_;
  std::size_t index_ = 0;
  std::unique_ptr<Decoder> decoder_;
};

std::unique_ptr<Decoder> ChainRecording::open() const { return std::make_unique<ChainDecoder>(*this); }

}  // namespace

std::unique_ptr<Recording> chain_recordings(std::vector<std::unique_ptr<Recording>> links) {
  // A damaged header can claim any length. This bound, 16 days at 48 kHz, keeps the products below from overflowing.
  constexpr std::int64_t max_frame_count = std::int64_t{1} << 36;
  auto chain = std::make_unique<ChainRecording>();
  chain->rate = 0;
  for (const auto& link : links) {
    chain->rate = std::max(chain->rate, link->rate);
    chain->channels = std::max(chain->channels, link->channels);
  }
  for (const auto& link : links) {
    chain->start_frames.push_back(chain->frames);
    chain->frames += (std::min(link->frames, max_frame_count) * chain->rate + link->rate / 2) / link->rate;
    if (link->frames > max_frame_count || chain->frames > max_frame_count)
      throw Error(fmt::format("its chained streams are longer than the limit of {} frames", max_frame_count));
  }
  chain->start_frames.push_back(chain->frames);
  chain->links = std::move(links);
  return chain;
}

}  // namespace lutin::detail
