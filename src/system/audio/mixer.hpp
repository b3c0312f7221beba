// The part of the audio engine that runs on the audio thread. The game thread sends it no messages, and instead sets
// atomic controls that the mixer reads once per block. So nothing here locks or allocates, and no queue can overflow
// when a device stops requesting samples.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "lutin/audio.hpp"
#include "system/audio/source.hpp"

namespace lutin::detail {

/// In frames.
inline constexpr int mix_block_size = 128;
/// In seconds.
inline constexpr double max_fade = 3600;

/// The game's thread owns a free channel, and submits it by making it pending. The mixer makes it active, and later
/// free. The game's thread may also take back a pending channel, by a compare-and-swap.
enum class ChannelState : std::uint8_t { free, pending, active };

/// The indices of the groups that a voice passes through, which may be the same one.
struct GroupRoute {
  int outer = 0;
  int inner = 0;

  [[nodiscard]] bool contains(int group) const { return outer == group || inner == group; }
};

struct alignas(8) FadeCommand {
  float level = 1;
  float block_count = 1;

  friend bool operator==(FadeCommand, FadeCommand) = default;
};
static_assert(std::atomic<FadeCommand>::is_always_lock_free);

/// A gain that ramps linearly to its latest target.
class Fader {
 public:
  // For the game's thread

  /// Sets `level` with no ramp. The mixer must not be using this fader.
  void reset(float level);
  void ramp_to(float level, double seconds);
  [[nodiscard]] float target() const { return command_.load().level; }

  // For the mixer

  [[nodiscard]] float level() const { return level_; }
  /// Advances the ramp by one block.
  void step();

 private:
  std::atomic<FadeCommand> command_;
  FadeCommand active_command_;
  float level_ = 1;
  float remaining_block_count_ = 0;
};

class Mixer {
 public:
  /// Every voice can be stolen at once, and a stolen voice keeps its channel while it fades out.
  static constexpr int channel_count = 2 * Audio::max_voices + 16;
  /// The maximum number of source frames per output frame.
  static constexpr int max_step = 32;

  struct Channel {
    std::atomic<ChannelState> state = ChannelState::free;
    VoiceSource* source = nullptr;
    GroupRoute route;
    std::atomic<double> step = 1;
    Fader volume;
    Fader left;
    Fader right;
    Fader gate;                  ///< The voice ends when this reaches 0.
    std::uint64_t position = 0;  ///< The integer part, in frames. `fraction` is in units of 2^-32 frames.
    std::uint32_t fraction = 0;
  };

  struct Group {
    Fader volume;
    Fader gate;  ///< The group's voices are paused while this is 0.
  };

  void render(std::span<float> stereo);

  std::array<Channel, channel_count> channels;
  std::array<Group, Audio::max_groups> groups;
  Fader master;
  std::atomic<std::uint64_t> block_count = 0;  ///< The number of blocks mixed so far.

 private:
  using Block = std::array<Stereo, mix_block_size>;
  struct Gain {
    float from;
    float to;
  };

  void advance_block();
  void mix(Block& sum);
  void mix(Channel& channel, Gain outer, bool is_paused, Block& sum);

  std::array<Stereo, mix_block_size * max_step + 4> source_frames_;
  Block output_block_;
  Block lookahead_block_;
  std::size_t output_index_ = mix_block_size;  ///< The number of frames of `output_block_` that were output.
  bool is_primed_ = false;
  float limiter_gain_ = 1;
};

}  // namespace lutin::detail
