// Tracker modules, through libxmp. The recording is the module's first pass, and its loop is the module's own.

#include <fmt/core.h>
#include <xmp.h>

#include <algorithm>
#include <map>
#include <type_traits>
#include <utility>

#include "lutin/audio.hpp"
#include "lutin/error.hpp"
#include "system/audio/decoders.hpp"

namespace lutin::detail {
namespace {

constexpr int channel_count = 2;

/// A loaded module, positioned before its first tick.
class ModulePlayer {
 public:
  explicit ModulePlayer(std::string_view data) {
    is_valid_ = context_ &&
                xmp_load_module_from_memory(context_.get(), data.data(), static_cast<long>(data.size())) == 0 &&
                xmp_start_player(context_.get(), Audio::rate, 0) == 0;
  }

  /// Saves the cost of mixing.
  void set_muted(bool muted) {
    for (int channel = 0; is_valid_ && channel < XMP_MAX_CHANNELS; ++channel)
      xmp_channel_mute(context_.get(), channel, muted ? 1 : 0);
  }

  /// Plays the next tick, and returns its samples. They are empty if the module is invalid or has stopped.
  std::span<const std::int16_t> play_tick() {
    if (!is_valid_ || xmp_play_frame(context_.get()) != 0) return {};
    xmp_get_frame_info(context_.get(), &tick);
    return {static_cast<const std::int16_t*>(tick.buffer), tick.buffer_size / sizeof(std::int16_t)};
  }

  xmp_frame_info tick{};

 private:
  // Freeing the context also ends the player and releases the module.
  std::unique_ptr<std::remove_pointer_t<xmp_context>, decltype(&xmp_free_context)> context_{xmp_create_context(),
                                                                                            xmp_free_context};
  bool is_valid_ = false;
};

struct ModuleRecording final : Recording {
  [[nodiscard]] std::unique_ptr<Decoder> open() const override;

  std::string data;
  std::optional<std::int64_t> loop_frame;  ///< Where the module continues after its last frame.
};

class ModuleDecoder final : public Decoder {
 public:
  explicit ModuleDecoder(const ModuleRecording& recording) : recording_(recording), player_(recording.data) {}

  std::size_t read(std::span<float> values) override {
    const std::int64_t count =
        std::min<std::int64_t>(std::ssize(values) / channel_count, recording_.frames - position_);
    position_ += count;
    for (float& value : values.first(static_cast<std::size_t>(count * channel_count))) {
      if (samples_.empty()) samples_ = player_.play_tick();
      value = samples_.empty() ? 0 : static_cast<float>(samples_.front()) / 32768;
      if (!samples_.empty()) samples_ = samples_.subspan(1);
    }
    return static_cast<std::size_t>(count);
  }

  bool seek(std::int64_t frame) override {
    // The module's own loop needs no seek, and so its notes are sustained across the loop point.
    if (position_ == recording_.frames && frame == recording_.loop_frame) {
      position_ = frame;
      return true;
    }
    // libxmp seeks only to the start of a pattern, and drops the notes that are playing. So replay from the start.
    player_ = ModulePlayer(recording_.data);
    samples_ = {};
    position_ = 0;
    constexpr std::int64_t unmuted_frame_count = Audio::rate / 4;
    player_.set_muted(true);
    skip_frames(*this, channel_count, frame - unmuted_frame_count);
    player_.set_muted(false);
    skip_frames(*this, channel_count, frame - position_);
    return position_ == frame;
  }

 private:
  const ModuleRecording& recording_;
  ModulePlayer player_;
  std::span<const std::int16_t> samples_;  ///< The unread part of the current tick.
  std::int64_t position_ = 0;
};

std::unique_ptr<Decoder> ModuleRecording::open() const { return std::make_unique<ModuleDecoder>(*this); }

}  // namespace

std::unique_ptr<Recording> open_tracker_module(std::string data) {
  constexpr std::int64_t max_seconds = 3600;
  auto recording = std::make_unique<ModuleRecording>();
  recording->data = std::move(data);
  recording->channels = channel_count;
  recording->rate = Audio::rate;

  // libxmp's own duration is an estimate in milliseconds, so play the module silently to count its frames.
  ModulePlayer player(recording->data);
  player.set_muted(true);
  std::map<std::pair<int, int>, std::int64_t> row_start_frames;
  for (auto samples = player.play_tick(); !samples.empty(); samples = player.play_tick()) {
    const auto row = row_start_frames.try_emplace({player.tick.pos, player.tick.row}, recording->frames).first;
    if (player.tick.loop_count > 0) {
      recording->loop_frame = row->second;
      recording->loop.start = static_cast<double>(row->second) / Audio::rate;
      break;
    }
    recording->frames += std::ssize(samples) / channel_count;
    if (recording->frames > max_seconds * Audio::rate)
      throw Error(fmt::format("the tracker module is longer than the limit of {} seconds", max_seconds));
  }
  if (recording->frames == 0) throw Error("the tracker module is damaged or empty");
  recording->duration = static_cast<double>(recording->frames) / Audio::rate;
  return recording;
}

}  // namespace lutin::detail
