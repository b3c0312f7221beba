#include "system/audio/voice_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lutin::detail {
namespace {

/// Absorbs the rounding in a sum of tick durations, so that 0.5 s ends after exactly 30 ticks of 1/60 s.
constexpr double time_epsilon = 1e-9;

// Streams and loops are not stolen while there are at most this many: a game often keeps one silent, and raises its
// volume later. The sum leaves a third of the voices to one-shot sounds.
constexpr int protected_stream_count = Audio::max_voices / 6;
constexpr int protected_loop_count = Audio::max_voices / 2;

bool is_sound_loop(const LogicalVoice& voice) { return !voice.is_stream && std::isinf(voice.remaining); }

/// Volume times remaining duration: an estimate of how much sound is lost if `voice` is stolen.
double estimate_steal_cost(const LogicalVoice& voice, double group_volume) {
  const double seconds = std::min(voice.remaining / voice.speed, voice.is_stopping() ? voice.stop_remaining : max_fade);
  return voice.volume * group_volume * seconds;
}

/// Returns true if the voice ends at once. As in `Fader`, repeating the current fade does not restart it.
bool begin_stop(LogicalVoice& voice, double fade) {
  if (!(fade > 0)) return true;
  fade = std::min(fade, max_fade);
  if (fade != voice.stop_fade) voice.stop_remaining = fade;
  voice.stop_fade = fade;
  return false;
}

}  // namespace

std::uint64_t VoiceTable::select_victim(const GroupVolumes& group_volumes, std::uint64_t protected_id) const {
  const bool protects_streams = std::ranges::count_if(voices_, &LogicalVoice::is_stream) <= protected_stream_count;
  const bool protects_loops = std::ranges::count_if(voices_, is_sound_loop) <= protected_loop_count;
  std::uint64_t victim = 0;
  double lowest_cost = std::numeric_limits<double>::infinity();
  for (const LogicalVoice& voice : voices_) {
    const bool is_protected =
        voice.id == protected_id || (voice.is_stream && protects_streams) || (is_sound_loop(voice) && protects_loops);
    if (is_protected && !voice.is_stopping()) continue;
    // The outer group's volume is the player's option, which should not change what the game reads.
    const double group_volume = voice.route.inner == voice.route.outer ? 1 : group_volumes[voice.route.inner];
    if (const double cost = estimate_steal_cost(voice, group_volume); cost < lowest_cost) {
      lowest_cost = cost;
      victim = voice.id;
    }
  }
  return victim;
}

LogicalVoice* VoiceTable::find(std::uint64_t id) {
  const auto voice = std::ranges::lower_bound(voices_, id, {}, &LogicalVoice::id);
  return voice != voices_.end() && voice->id == id ? &*voice : nullptr;
}

void VoiceTable::stop(std::uint64_t id, double fade) {
  LogicalVoice* voice = find(id);
  if (voice != nullptr && begin_stop(*voice, fade)) voices_.erase(voices_.begin() + (voice - voices_.data()));
}

void VoiceTable::stop_group(std::optional<int> group, double fade) {
  for (std::size_t index = voices_.size(); index-- > 0;) {
    if (!group || voices_[index].route.contains(*group)) stop(voices_[index].id, fade);
  }
}

void VoiceTable::advance(double seconds) {
  if (!(seconds > 0)) return;
  for (LogicalVoice& voice : voices_) {
    if (!paused_groups_[voice.route.outer] && !paused_groups_[voice.route.inner])
      voice.remaining -= seconds * voice.speed;
    voice.stop_remaining -= seconds;
  }
  std::erase_if(voices_, [](const LogicalVoice& voice) {
    return voice.remaining < time_epsilon || (voice.is_stopping() && voice.stop_remaining < time_epsilon);
  });
}

}  // namespace lutin::detail
