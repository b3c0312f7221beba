// The logical state of the voices: which ones play, for how much longer, and voice stealing. It is a function of the
// calls made on it and never reads the mixer, so a game that reads it stays deterministic.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "lutin/assert.hpp"
#include "system/audio/mixer.hpp"

namespace lutin::detail {

struct LogicalVoice {
  std::uint64_t id = 0;
  GroupRoute route;
  bool is_stream = false;
  double volume = 1;
  double speed = 1;      ///< Seconds of the sound for each second of playback.
  double remaining = 0;  ///< In seconds of the sound. Infinite for a loop.
  double stop_fade = 0;  ///< The length of the fade-out, or 0 if the voice is not stopping.
  double stop_remaining = 0;

  [[nodiscard]] bool is_stopping() const { return stop_fade > 0; }
};

class VoiceTable {
 public:
  using GroupVolumes = std::array<double, Audio::max_groups>;

  VoiceTable() { voices_.reserve(Audio::max_voices); }

  /// `voice.id` must be greater than every earlier id, and the table must not be full.
  void add(const LogicalVoice& voice) {
    LUTIN_ASSERT(!is_full() && (voices_.empty() || voice.id > voices_.back().id));
    voices_.push_back(voice);
  }
  [[nodiscard]] bool is_full() const { return voices_.size() == Audio::max_voices; }
  /// The voice to steal from a full table. It is never `protected_id`.
  [[nodiscard]] std::uint64_t select_victim(const GroupVolumes& group_volumes, std::uint64_t protected_id) const;

  /// Null if the voice has ended.
  [[nodiscard]] LogicalVoice* find(std::uint64_t id);
  /// Ends the voice after `fade` seconds, or at once unless `fade` > 0.
  void stop(std::uint64_t id, double fade);
  /// Stops the voices in `group`, or all voices if there is none.
  void stop_group(std::optional<int> group, double fade);
  void set_paused(int group, bool paused) { paused_groups_[group] = paused; }
  void advance(double seconds);

 private:
  std::vector<LogicalVoice> voices_;  ///< Sorted by id.
  std::bitset<Audio::max_groups> paused_groups_;
};

}  // namespace lutin::detail
