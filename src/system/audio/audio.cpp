// Each call goes to two independent parts: the VoiceTable, which is the state that a game can read, and the Playback,
// which produces the output. They diverge when ticks do not run in real time, so a voice that has ended in one still
// receives calls in the other.

#include "lutin/audio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

#include "lutin/error.hpp"
#include "system/audio/playback.hpp"
#include "system/audio/tick_clock.hpp"
#include "system/audio/voice_table.hpp"

namespace lutin {
namespace {

// The groups that a player's options set. Every voice is in one of them.
constexpr int sounds_group = 0;
constexpr int music_group = 1;

/// It does not depend on the sound's sample rate, which differs in a browser.
double compute_speed(double pitch) {
  return std::isnan(pitch) ? 1 : std::clamp(pitch, 1.0 / 1024, double{detail::Mixer::max_step});
}

void check_loop_points(const PlayOptions& options) {
  if (options.loop_from && options.loop_to && *options.loop_to <= *options.loop_from) {
    throw Error(fmt::format("play: loop_to must be > loop_from, got loop_from = {} and loop_to = {}",
                            *options.loop_from, *options.loop_to));
  }
}

}  // namespace

class detail::AudioEngine {
 public:
  explicit AudioEngine(Audio::Output output) : playback(output) { group_volumes.fill(1); }

  /// With no tick clock, this first advances the table by the time that the mixer has rendered.
  VoiceTable& get_voices() {
    if (!has_tick_clock) {
      const std::uint64_t previous_count = std::exchange(block_count_, playback.get_block_count());
      voices_.advance(static_cast<double>(block_count_ - previous_count) * mix_block_size / Audio::rate);
    }
    return voices_;
  }

  [[nodiscard]] std::optional<int> find_group(std::string_view name) const {
    const auto group = std::ranges::find(group_names_, name);
    if (group == group_names_.end()) return std::nullopt;
    return static_cast<int>(group - group_names_.begin());
  }

  [[nodiscard]] const auto& group_names() const { return group_names_; }

  int find_or_add_group(std::string_view name) {
    if (const std::optional<int> group = find_group(name)) return *group;
    if (group_names_.size() == Audio::max_groups)
      throw Error(fmt::format("sound group \"{}\" is past the limit of {} groups", name, Audio::max_groups));
    group_names_.emplace_back(name);
    return static_cast<int>(group_names_.size()) - 1;
  }

  /// `Source` is Samples or Recording.
  template <class Source>
  Voice start_voice(const std::shared_ptr<const Source>& source, const PlayOptions& options) {
    constexpr bool is_stream = std::is_same_v<Source, Recording>;
    constexpr int default_group = is_stream ? music_group : sounds_group;
    check_loop_points(options);
    const int group = options.group.empty() ? default_group : find_or_add_group(options.group);
    const GroupRoute route{.outer = group == sounds_group || group == music_group ? group : default_group,
                           .inner = group};
    VoiceTable& voices = get_voices();
    if (voices.is_full()) {
      const std::uint64_t victim = voices.select_victim(group_volumes, music_voice.id);
      voices.stop(victim, 0);
      playback.steal(victim);
    }
    playback.play(++last_id_, route, source, options);
    const bool loops = options.loop && source->duration > 0;
    voices.add({.id = last_id_,
                .route = route,
                .is_stream = is_stream,
                .volume = clamp_volume(options.volume),
                .speed = compute_speed(options.pitch),
                .remaining = loops ? std::numeric_limits<double>::infinity() : source->duration});
    return {last_id_};
  }

  void stop_group(std::optional<int> group, double fade) {
    get_voices().stop_group(group, fade);
    playback.stop_group(group, fade);
  }

  Playback playback;
  bool has_tick_clock = false;
  VoiceTable::GroupVolumes group_volumes;
  std::optional<Music> music;  ///< The last argument of `play_music`.
  Voice music_voice;

 private:
  VoiceTable voices_;
  std::vector<std::string> group_names_ = {"sounds", "music"};
  std::uint64_t last_id_ = 0;
  std::uint64_t block_count_ = 0;
};

detail::AudioEngine& detail::get_engine(Audio& audio) { return *audio.engine_; }

void detail::advance_tick_clock(Audio& audio, double seconds) {
  AudioEngine& engine = get_engine(audio);
  engine.has_tick_clock = true;
  engine.get_voices().advance(seconds);
}

void detail::reset_playback(Audio& audio) {
  audio.stop_all();
  for (const std::string& group : get_engine(audio).group_names()) audio.set_paused(group, false);
}

Audio::Audio(Output output) : engine_(std::make_unique<detail::AudioEngine>(output)) {}
Audio::Audio(Audio&&) noexcept = default;
Audio& Audio::operator=(Audio&&) noexcept = default;
Audio::~Audio() = default;

Voice Audio::play(const Sound& sound, const PlayOptions& options) {
  return engine_->start_voice(sound.samples_, options);
}

Voice Audio::play(const Music& music, const PlayOptions& options) {
  return engine_->start_voice(music.recording_, options);
}

void Audio::play_music(const Music& music, const PlayOptions& options) {
  const detail::LogicalVoice* current = engine_->get_voices().find(engine_->music_voice.id);
  if (engine_->music == music && current != nullptr && !current->is_stopping()) return;
  PlayOptions looped = options;
  looped.fade = options.fade.value_or(0.5);
  looped.loop = true;
  const Voice voice = play(music, looped);  // First, so that the old music continues if this throws.
  stop_music(*looped.fade);
  engine_->music_voice = voice;
  engine_->music = music;
}

void Audio::stop_music(double fade) { stop(engine_->music_voice, fade); }

void Audio::set_volume(Voice voice, double volume, double fade) {
  if (detail::LogicalVoice* logical = engine_->get_voices().find(voice.id))
    logical->volume = detail::clamp_volume(volume);
  engine_->playback.set_volume(voice.id, volume, fade);
}

void Audio::set_pan(Voice voice, double pan) { engine_->playback.set_pan(voice.id, pan); }

void Audio::set_pitch(Voice voice, double pitch) {
  if (detail::LogicalVoice* logical = engine_->get_voices().find(voice.id)) logical->speed = compute_speed(pitch);
  engine_->playback.set_pitch(voice.id, pitch);
}

void Audio::stop(Voice voice, double fade) {
  engine_->get_voices().stop(voice.id, fade);
  engine_->playback.stop(voice.id, fade);
}

bool Audio::playing(Voice voice) const {
  if (!engine_->has_tick_clock) return engine_->playback.has_channel(voice.id);
  return engine_->get_voices().find(voice.id) != nullptr;
}

void Audio::set_volume(std::string_view group, double volume, double fade) {
  const int index = engine_->find_or_add_group(group);
  engine_->group_volumes[index] = detail::clamp_volume(volume);
  engine_->playback.set_group_volume(index, volume, fade);
}

double Audio::volume(std::string_view group) const {
  const std::optional<int> index = engine_->find_group(group);
  return index ? engine_->group_volumes[*index] : 1;
}

void Audio::set_paused(std::string_view group, bool paused) {
  const int index = engine_->find_or_add_group(group);
  engine_->get_voices().set_paused(index, paused);
  engine_->playback.set_group_paused(index, paused);
}

void Audio::stop(std::string_view group, double fade) {
  if (const std::optional<int> index = engine_->find_group(group)) engine_->stop_group(index, fade);
}

void Audio::set_volume(double volume, double fade) { engine_->playback.set_master_volume(volume, fade); }
double Audio::volume() const { return engine_->playback.get_master_volume(); }
void Audio::stop_all(double fade) { engine_->stop_group(std::nullopt, fade); }
void Audio::render(std::span<float> stereo) { engine_->playback.render(stereo); }

}  // namespace lutin
