#include <SDL.h>

#include "lutin/random.hpp"
#include "system/audio/fixtures.hpp"
#include "system/audio/tick_clock.hpp"

namespace lutin::test {
namespace {

Sound make_constant(double seconds, float level = 0.25F) {
  return Sound(std::vector<float>(static_cast<std::size_t>(seconds * 1000), level), 1, 1000);
}

Music make_constant_music() { return decode_music(encode_sound(std::vector<float>(4800, 0.25F), wav_format)); }

class VoiceStealing : public testing::Test {
 public:
  /// Renders `frames_between` frames after each voice.
  void play_many(int count, const Sound& sound, const PlayOptions& options, int frames_between = 0) {
    for (int i = 0; i < count; ++i) {
      audio.play(sound, options);
      render_left(audio, frames_between);
    }
  }
  float render_level() { return render_left(audio, 2000).back(); }

  Audio audio{Audio::Output::manual};
};

TEST_F(VoiceStealing, SpeechOutlastsQuietShots) {
  const Voice speech = audio.play(make_constant(20));
  play_many(200, make_constant(5, 0), {.volume = 0.01}, 128);
  EXPECT_TRUE(audio.playing(speech));
  EXPECT_FLOAT_EQ(render_level(), 0.25F);
}

TEST_F(VoiceStealing, SpeechOutlastsLouderShotsInOneTick) {
  const Voice speech = audio.play(make_constant(20), {.volume = 0.5});
  play_many(2000, make_constant(1, 0), {});
  EXPECT_TRUE(audio.playing(speech));
  EXPECT_FLOAT_EQ(render_level(), 0.125F);
}

TEST_F(VoiceStealing, VoiceInMutedGroupIsStolenFirst) {
  const Voice audible = audio.play(make_constant(1));
  audio.set_volume("crowd", 0);
  play_many(300, make_constant(20), {.group = "crowd"});
  EXPECT_TRUE(audio.playing(audible));
}

TEST_F(VoiceStealing, MusicStartsAfterManySilentLoops) {
  play_many(500, make_constant(1), {.volume = 0, .loop = true}, 128);
  audio.play_music(make_constant_music(), {.fade = 0});
  EXPECT_FLOAT_EQ(render_level(), 0.25F);
}

TEST_F(VoiceStealing, SoundStartsAfterManyLoopsInOneTick) {
  for (const int frames_between : {128, 0}) play_many(500, make_constant(1, 0), {.loop = true}, frames_between);
  audio.play(make_constant(1));
  EXPECT_FLOAT_EQ(render_level(), 0.25F);
}

TEST_F(VoiceStealing, QuietMusicOutlastsLoudLoops) {
  audio.play_music(make_constant_music(), {.volume = 0.5, .fade = 0});
  play_many(500, make_constant(1, 0), {.loop = true});
  EXPECT_FLOAT_EQ(render_level(), 0.125F);
}

TEST_F(VoiceStealing, SilentLoopOutlastsShots) {
  const Voice engine = audio.play(make_constant(1), {.volume = 0, .loop = true});
  play_many(500, make_constant(1, 0), {});
  audio.set_volume(engine, 1);
  EXPECT_FLOAT_EQ(render_level(), 0.25F);
}

TEST_F(VoiceStealing, LongFadeOutsDoNotExhaustChannels) {
  for (int i = 0; i < 1000; ++i) {
    audio.stop(audio.play(make_constant(1, 0), {.loop = true}), 100);
    render_left(audio, 128);
  }
  audio.play(make_constant(1));
  EXPECT_FLOAT_EQ(render_level(), 0.25F);
}

TEST(AudioGroup, GetterAndStopDoNotCreateIt) {
  Audio audio(Audio::Output::none);
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(audio.volume("typo" + std::to_string(i)), 1);
    audio.stop("typo" + std::to_string(i));
  }
  audio.set_volume("steps", 0.5);
  EXPECT_EQ(audio.volume("steps"), 0.5);
}

class TickClock : public testing::Test {
 public:
  TickClock() { detail::advance_tick_clock(audio, 0); }

  /// Advances until `voice` ends, for at most `max_count` ticks.
  int count_ticks(Voice voice, int max_count = 1000) {
    int count = 0;
    for (; count < max_count && audio.playing(voice); ++count) detail::advance_tick_clock(audio, 1.0 / 60);
    return count;
  }

  Audio audio{Audio::Output::none};
  Sound sound = make_constant(1);
};

TEST_F(TickClock, VoiceEndsAfterItsDuration) {
  EXPECT_EQ(count_ticks(audio.play(sound)), 60);
  EXPECT_EQ(count_ticks(audio.play(make_constant_music())), 6);
}

TEST_F(TickClock, PitchScalesRemainingTime) {
  const Voice voice = audio.play(sound, {.pitch = 2});
  count_ticks(voice, 15);
  audio.set_pitch(voice, 0.5);
  EXPECT_EQ(count_ticks(voice), 60);
}

TEST_F(TickClock, PausedVoiceDoesNotAdvance) {
  const Voice voice = audio.play(sound, {.group = "world"});
  for (const char* group : {"world", "sounds"}) {
    audio.set_paused(group, true);
    EXPECT_EQ(count_ticks(voice, 100), 100);
    audio.set_paused(group, false);
  }
  EXPECT_EQ(count_ticks(voice), 60);
}

TEST_F(TickClock, LoopEndsOnlyAfterItsFadeOut) {
  const Voice voice = audio.play(sound, {.loop = true});
  EXPECT_EQ(count_ticks(voice), 1000);
  audio.stop(voice, 0.5);
  count_ticks(voice, 10);
  audio.stop_all(0.5);  // The same fade does not restart.
  EXPECT_EQ(count_ticks(voice), 20);
}

TEST_F(TickClock, StopWithoutFadeEndsVoiceAtOnce) {
  const Voice voice = audio.play(sound);
  audio.stop("sounds");
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(TickClock, StopSilencesVoiceThatTicksHaveOvertaken) {
  audio = Audio(Audio::Output::manual);
  const Voice voice = audio.play(sound);
  detail::advance_tick_clock(audio, 5);
  EXPECT_FALSE(audio.playing(voice));
  EXPECT_FLOAT_EQ(render_left(audio, 2000).back(), 0.25F);
  audio.stop(voice);
  EXPECT_EQ(render_left(audio, 2000).back(), 0);
}

/// Makes seeded random calls, and returns the ids of the voices that are playing after each tick.
std::vector<std::uint64_t> trace_random_calls(Audio::Output output, int frames_per_tick) {
  Audio audio(output);
  detail::advance_tick_clock(audio, 0);
  const Sound sound = make_constant(2);
  const Music music = make_constant_music();
  Random random(5);
  std::vector<Voice> voices;
  std::vector<std::uint64_t> trace;
  for (int tick = 0; tick < 100; ++tick) {
    const auto get_factor = [&] { return static_cast<double>(random.index(8)) / 2; };
    for (int i = 0; i < 10; ++i) {
      voices.push_back(audio.play(
          sound, {.volume = get_factor(), .pitch = get_factor(), .loop = i == 0, .group = i < 5 ? "world" : ""}));
    }
    voices.push_back(audio.play(music));
    audio.set_pitch(random.pick(voices), 3);
    audio.stop(random.pick(voices), tick % 3 * 0.1);
    audio.set_paused("world", tick % 20 > 10);
    if (frames_per_tick > 0) render_left(audio, frames_per_tick);
    detail::advance_tick_clock(audio, 1.0 / 60);
    for (const Voice voice : voices) trace.push_back(audio.playing(voice) ? voice.id : 0);
  }
  return trace;
}

TEST_F(TickClock, PlayingDoesNotDependOnTheOutput) {
  const std::vector<std::uint64_t> expected = trace_random_calls(Audio::Output::none, 0);
  EXPECT_GT(std::ranges::count(expected, 0), 0);
  EXPECT_GT(std::ranges::max(expected), Audio::max_voices);
  for (const int frames_per_tick : {0, 800, 3000})
    EXPECT_EQ(trace_random_calls(Audio::Output::manual, frames_per_tick), expected);
  for (const char* driver : {"dummy", "no-such-driver"}) {
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    EXPECT_EQ(trace_random_calls(Audio::Output::speakers, 0), expected);
  }
}

}  // namespace
}  // namespace lutin::test
