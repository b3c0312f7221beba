// The game thread's side of the mixer: it assigns channels to voices and opens the device. It owns every source, and
// frees one only after the mixer has released its channel.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "system/audio/mixer.hpp"
#include "system/audio/streamer.hpp"
#include "system/platform/audio_device.hpp"

namespace lutin::detail {

/// `volume` as a gain from 0 to 1000. NaN gives 0.
[[nodiscard]] float clamp_volume(double volume);

/// The functions that take a voice id do nothing if that voice has no channel.
class Playback {
 public:
  explicit Playback(Audio::Output output) : output_(output) {}

  void play(std::uint64_t id, GroupRoute route, const std::shared_ptr<const Samples>& samples,
            const PlayOptions& options);
  void play(std::uint64_t id, GroupRoute route, const std::shared_ptr<const Recording>& recording,
            const PlayOptions& options);

  [[nodiscard]] bool has_channel(std::uint64_t id) { return find_slot(id) != nullptr; }
  void set_volume(std::uint64_t id, double volume, double fade);
  void set_pan(std::uint64_t id, double pan);
  void set_pitch(std::uint64_t id, double pitch);
  void stop(std::uint64_t id, double fade);
  /// Stops the voices in `group`, or all voices if there is none.
  void stop_group(std::optional<int> group, double fade);
  /// As `stop`, but frees the channel at once if the mixer has not started it.
  void steal(std::uint64_t id);

  void set_group_volume(int group, double volume, double fade);
  void set_group_paused(int group, bool paused);
  void set_master_volume(double volume, double fade);
  [[nodiscard]] double get_master_volume() const { return mixer_.master.target(); }

  [[nodiscard]] std::uint64_t get_block_count() const { return mixer_.block_count; }
  /// Throws Error unless the output is `manual`.
  void render(std::span<float> stereo);

 private:
  /// The game thread's data for the channel of the same index.
  struct Slot {
    std::uint64_t id = 0;  ///< 0 once the voice is stopped with no fade.
    int rate = 0;
    std::optional<SampleSource> samples;
    std::shared_ptr<StreamSource> stream;
  };

  [[nodiscard]] Mixer::Channel& get_channel(const Slot& slot) { return mixer_.channels[&slot - slots_.data()]; }
  [[nodiscard]] Slot* find_slot(std::uint64_t id);
  /// Null if there is no output or no channel. Only a persistent voice, a loop or a stream, gets the last few.
  [[nodiscard]] Slot* acquire_slot(bool is_persistent);
  /// Returns false if the mixer has started the channel.
  bool cancel_pending(Slot& slot);
  void submit(Slot& slot, VoiceSource& source, GroupRoute route, const PlayOptions& options);
  void stop(Slot& slot, double fade);
  /// A level that is set before anything has played takes effect with no fade from the default.
  void ramp_fader(Fader& fader, float level, double fade) const;
  void open_device();

  Audio::Output output_;
  bool started_ = false;
  Mixer mixer_;
  std::array<Slot, Mixer::channel_count> slots_;
  Streamer streamer_;
  std::optional<AudioDevice> device_;  ///< Last, so that its thread stops first.
};

}  // namespace lutin::detail
