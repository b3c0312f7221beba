// Audio playback. Sound and Music are immutable shared data, and a Voice is a plain id that stays safe to use after it
// ends, so a game manages no lifetimes and never synchronizes with the audio thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lutin {

class Assets;
class Audio;
template <class T>
struct AssetLoader;

namespace detail {
struct Samples;
class Recording;
class AudioEngine;
AudioEngine& get_engine(Audio& audio);
}  // namespace detail

/// A short sound, fully decoded in memory. Copies are cheap, and share the samples.
class Sound {
 public:
  /// Creates an empty sound.
  Sound() : Sound(std::vector<float>()) {}
  /// Creates a sound from `samples` in [-1, 1], which are interleaved left, right for stereo. Throws Error unless
  /// `channels` is 1 or 2 and divides the sample count, and `rate` is from 1,000 to 384,000 Hz.
  explicit Sound(std::vector<float> samples, int channels = 1, int rate = 48000);

  /// Generates a sine tone of `seconds` with a linear decay, at `hertz` or sweeping from `from_hertz` to `to_hertz`.
  /// Throws Error unless `seconds` is in [0, 600].
  [[nodiscard]] static Sound tone(double seconds, double hertz) { return tone(seconds, hertz, hertz); }
  [[nodiscard]] static Sound tone(double seconds, double from_hertz, double to_hertz);

  /// Loads WAV, Ogg Vorbis, Opus, FLAC, MP3 or a tracker module (MOD, XM, S3M or IT) from `path`. The format is
  /// detected from the content. Throws Error if the file cannot be read or decoded.
  [[nodiscard]] static Sound load(std::string_view path);
  /// As `load`, from `bytes`. `name` is the file name for error messages.
  [[nodiscard]] static Sound decode(std::span<const std::byte> bytes, std::string_view name = "sound");

  /// Returns the interleaved samples.
  [[nodiscard]] std::span<const float> samples() const;
  /// Returns 1 for mono or 2 for stereo.
  [[nodiscard]] int channels() const;
  /// Returns the sample rate, in Hz.
  [[nodiscard]] int rate() const;
  /// Returns the duration, in seconds.
  [[nodiscard]] double duration() const;

 private:
  friend class Audio;
  friend struct AssetLoader<Sound>;
  Sound(const detail::Recording& recording, std::string_view name);

  std::shared_ptr<const detail::Samples> samples_;
};

/// A long sound, which stays compressed and is streamed. Copies are cheap, and compare equal.
class Music {
 public:
  /// These take the same formats and arguments as `Sound::load` and `Sound::decode`.
  [[nodiscard]] static Music load(std::string_view path);
  [[nodiscard]] static Music decode(std::span<const std::byte> bytes, std::string_view name = "music");

  /// Returns the duration, in seconds.
  [[nodiscard]] double duration() const;

  friend bool operator==(const Music&, const Music&) = default;

 private:
  friend class Audio;
  friend struct AssetLoader<Music>;
  explicit Music(std::shared_ptr<const detail::Recording> recording) : recording_(std::move(recording)) {}

  std::shared_ptr<const detail::Recording> recording_;
};

template <>
struct AssetLoader<Sound> {
  static Sound load(Assets& assets, std::string_view name);
  static void refresh(const Sound& existing, Sound& reloaded);
};

template <>
struct AssetLoader<Music> {
  static Music load(Assets& assets, std::string_view name);
};

/// The options of `Audio::play` and `Audio::play_music`.
struct PlayOptions {
  double volume = 1;           ///< The linear gain.
  double pan = 0;              ///< From -1 (left) to 1 (right).
  double pitch = 1;            ///< The playback rate: 2 is an octave up, and twice as fast.
  std::optional<double> fade;  ///< The fade-in time in seconds. The default is 0, or 0.5 for `play_music`.
  bool loop = false;
  /// The loop's start and end, in seconds. Each defaults to the file's loop point, or else to the start or the end of
  /// the sound. `play` throws Error if both are given and `loop_to <= loop_from`.
  std::optional<double> loop_from;
  std::optional<double> loop_to;
  /// The mixer group. A Sound is in "sounds" and Music is in "music", unless this names the other of the two. Any other
  /// name is a subgroup of the default one.
  std::string group;
};

/// A handle to one playback of a sound. After the playback ends, functions that take the handle do nothing.
struct Voice {
  std::uint64_t id = 0;
};

/// The audio mixer. Every gain change is ramped to avoid clicks, and a limiter prevents clipping. Every `fade` is in
/// seconds, and every `volume` is a linear gain. It is not thread-safe.
class Audio {
 public:
  /// The output sample rate, in Hz.
  static constexpr int rate = 48000;
  /// The polyphony limit. Beyond it, a new voice steals the voice with the least volume times remaining duration.
  static constexpr int max_voices = 192;
  /// The limit on groups, including "sounds" and "music".
  static constexpr int max_groups = 32;

  /// The destination of the mixed samples.
  enum class Output : std::uint8_t {
    speakers,  ///< The default device, opened by the first `play`. Behaves as `none` if there is no device.
    none,
    manual,  ///< Playback advances only in `render`.
  };

  explicit Audio(Output output = Output::speakers);
  Audio(Audio&&) noexcept;
  Audio& operator=(Audio&&) noexcept;
  ~Audio();

  /// Starts a voice that plays `sound` or `music` with `options`, and returns its handle.
  Voice play(const Sound& sound, const PlayOptions& options = {});
  Voice play(const Music& music, const PlayOptions& options = {});
  /// Loops `music`, and crossfades from the track of the previous call. Does nothing if that track is `music` and is
  /// still playing.
  void play_music(const Music& music, const PlayOptions& options = {});
  /// Fades out the track that `play_music` started.
  void stop_music(double fade = 0.5);

  /// Ramps the volume of `voice` to `volume` over `fade`.
  void set_volume(Voice voice, double volume, double fade = 0);
  /// Sets the pan of `voice`, from -1 (left) to 1 (right).
  void set_pan(Voice voice, double pan);
  /// Sets the playback rate of `voice` to `pitch`.
  void set_pitch(Voice voice, double pitch);
  /// Fades out `voice` over `fade`, and ends it.
  void stop(Voice voice, double fade = 0);
  /// Returns whether `voice` is playing. In a game this is computed from tick time, so it is the same in a replay and
  /// with any output. Outside a game it follows the output.
  [[nodiscard]] bool playing(Voice voice) const;

  // `play`, `set_volume` and `set_paused` create the group that they name, and throw Error past `max_groups`.

  /// Ramps the volume of `group` to `volume` over `fade`.
  void set_volume(std::string_view group, double volume, double fade = 0);
  /// Returns the target volume of `group`, or 1 if it does not exist.
  [[nodiscard]] double volume(std::string_view group) const;
  /// Pauses or resumes the voices of `group`.
  void set_paused(std::string_view group, bool paused);
  /// Fades out and ends every voice of `group`.
  void stop(std::string_view group, double fade = 0);

  /// Ramps the master volume to `volume` over `fade`.
  void set_volume(double volume, double fade = 0);
  /// Returns the target master volume.
  [[nodiscard]] double volume() const;
  /// Fades out and ends every voice.
  void stop_all(double fade = 0);

  /// Renders the next frames to `stereo`, interleaved left, right. Throws Error unless the output is `manual`.
  void render(std::span<float> stereo);

 private:
  friend detail::AudioEngine& detail::get_engine(Audio& audio);

  std::unique_ptr<detail::AudioEngine> engine_;
};

}  // namespace lutin
