#include "lutin/audio.hpp"

#include <SDL.h>
#include <sndfile.h>

#include <cmath>
#include <numeric>

#include "allocations.hpp"
#include "game/formats/fixture.hpp"
#include "lutin/math.hpp"
#include "system/audio/fixtures.hpp"
#include "system/audio/mixer.hpp"

namespace lutin::test {
namespace {

using Samples = std::vector<float>;

Samples make_sine(double hertz, int count, int rate = Audio::rate, double level = 0.5) {
  Samples samples(count);
  for (int i = 0; i < count; ++i) samples[i] = static_cast<float>(level * std::sin(tau * hertz * i / rate));
  return samples;
}

Sound make_constant_sound(float level) { return Sound(Samples(64, level)); }

std::vector<std::byte> encode_bytes(const Samples& samples, int format, int channels = 1) {
  const std::string file = encode_sound(samples, format, Audio::rate, channels);
  return {detail::as_bytes(file).begin(), detail::as_bytes(file).end()};
}

double get_max_step(const Samples& samples) {
  return get_max_difference(samples, {samples.begin() + 1, samples.end()});
}

class Mixing : public testing::Test {
 public:
  /// Renders `frames` frames, appends their left channel to `rendered`, and returns it.
  Samples render_frames(int frames) {
    Samples stereo(2 * static_cast<std::size_t>(frames));
    audio.render(stereo);
    Samples left(frames);
    for (int i = 0; i < frames; ++i) left[i] = stereo[2 * i];
    right = stereo.back();
    rendered.insert(rendered.end(), left.begin(), left.end());
    return left;
  }

  Audio audio{Audio::Output::manual};
  Samples rendered;
  float right = 0;
};

TEST_F(Mixing, PlaysASoundBitExactlyToItsEnd) {
  Samples tone = make_sine(440, 1000);
  const Voice voice = audio.play(Sound(tone));
  EXPECT_TRUE(audio.playing(voice));
  tone.resize(2000);
  EXPECT_EQ(render_frames(2000), tone);
  EXPECT_FALSE(audio.playing(voice));

  audio.play(make_constant_sound(0.5F), {.loop = true});
  audio.stop(voice);  // Its channel has been reused by another voice.
  EXPECT_EQ(render_frames(2000).back(), 0.5F);
}

TEST_F(Mixing, GainsMultiply) {
  audio.set_volume(0.5);
  audio.set_volume("steps", 0.5);
  const Voice voice = audio.play(Sound({0.8F, -0.4F}, 2), {.volume = 0.5, .loop = true, .group = "steps"});
  EXPECT_FLOAT_EQ(render_frames(1).back(), 0.1F);
  EXPECT_FLOAT_EQ(right, -0.05F);
  audio.set_pan(voice, 1);
  EXPECT_EQ(render_frames(1000).back(), 0);
  EXPECT_FLOAT_EQ(right, -0.05F);
  audio.stop("steps");
  render_frames(1000);
  EXPECT_EQ(right, 0);
}

TEST_F(Mixing, ResamplesByPitchTimesRate) {
  audio.play(Sound(make_sine(300, 22050, 22050), 1, 22050), {.pitch = 1.5});
  EXPECT_LT(get_max_difference(render_frames(24000), make_sine(450, 24000)), 0.005);
}

TEST_F(Mixing, FadesAreLinearOverTheirDuration) {
  const Voice voice = audio.play(make_constant_sound(1), {.fade = 1, .loop = true});
  EXPECT_NEAR(render_frames(12000).back(), 0.25, 0.01);
  EXPECT_EQ(render_frames(37000).back(), 1);
  audio.stop(voice, 0.5);
  EXPECT_NEAR(render_frames(12000).back(), 0.5, 0.02);
  EXPECT_EQ(render_frames(13000).back(), 0);
}

TEST_F(Mixing, ControlChangesAreRamped) {
  const Voice voice = audio.play(make_constant_sound(1), {.loop = true});
  render_frames(300);
  for (int change = 0; change < 9; ++change) {
    const bool off = change % 2 == 0;
    if (change / 2 == 0) audio.set_volume(voice, off ? 0 : 1);
    if (change / 2 == 1) audio.set_pan(voice, off ? 1 : 0);
    if (change / 2 == 2) audio.set_paused("sounds", off);
    if (change / 2 == 3) audio.set_volume(off ? 0 : 1);
    if (change / 2 == 4) audio.stop_all();
    EXPECT_EQ(render_frames(777).back(), off ? 0 : 1) << change;
  }
  EXPECT_LT(get_max_step(rendered), 0.003);
}

TEST_F(Mixing, SubgroupInheritsItsParentVolume) {
  audio.set_volume("sounds", 0.5);
  audio.set_volume("music", 0.25);
  audio.play(Sound({0.8F}), {.loop = true, .group = "steps"});
  EXPECT_FLOAT_EQ(render_frames(1).back(), 0.4F);
  audio.play(Sound({0.4F}), {.loop = true, .group = "music"});
  audio.stop("sounds");
  EXPECT_FLOAT_EQ(render_frames(2000).back(), 0.1F);
}

TEST_F(Mixing, PausedGroupResumesAtItsPosition) {
  const Voice voice = audio.play(Sound(make_sine(100, 4800)));
  render_frames(1000);
  audio.set_paused("sounds", true);
  render_frames(48000);
  audio.set_paused("sounds", false);
  render_frames(2500);
  EXPECT_TRUE(audio.playing(voice));
  render_frames(1500);
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Mixing, LimiterKeepsHundredsOfVoicesFromClipping) {
  const Sound tone(make_sine(100, 48000, Audio::rate, 1));
  const Voice loop_voice = audio.play(make_constant_sound(0.1F), {.loop = true});
  Voice last;
  for (int burst = 0; burst < 20; ++burst) {
    for (int i = 0; i < 30; ++i) last = audio.play(tone);
    render_frames(960);
  }
  EXPECT_TRUE(audio.playing(loop_voice) && audio.playing(last));
  // A clipped wave stays at full scale, and a limited one only peaks there.
  EXPECT_LT(std::ranges::count_if(rendered, [](float sample) { return std::abs(sample) >= 1; }), 100);
  EXPECT_GT(std::ranges::max(rendered), 0.95);
  EXPECT_LT(get_max_step({rendered.begin() + 128, rendered.end()}), 0.05);
  EXPECT_NEAR(render_frames(48000 * 4).back(), 0.1, 0.001) << "the limiter must release";
}

TEST_F(Mixing, MusicLoopsGaplesslyAfterItsIntro) {
  Samples track = make_sine(440, 100'003);
  const Music music = Music::decode(encode_bytes(track, SF_FORMAT_WAV | SF_FORMAT_FLOAT));
  audio.play_music(music, {.fade = 0, .loop_from = 1});
  const Samples repeat(track.begin() + 48000, track.end());
  for (int i = 0; i < 3; ++i) track.insert(track.end(), repeat.begin(), repeat.end());
  render_frames(5000);
  audio.play_music(music);
  render_frames(static_cast<int>(track.size()) - 5000);
  EXPECT_EQ(get_max_difference(rendered, track), 0);
}

TEST_F(Mixing, EachFormatLoopsSampleAccurately) {
  const Samples tone = make_sine(480, 24000);
  for (const int format :
       {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_24, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
        SF_FORMAT_OGG | SF_FORMAT_OPUS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    const std::vector<std::byte> bytes = encode_bytes(tone, format);
    const Sound sound = Sound::decode(bytes);
    EXPECT_EQ(sound.duration(), 0.5) << std::hex << format;
    audio = Audio(Audio::Output::manual);
    audio.play(Music::decode(bytes), {.loop = true});
    for (int repeat = 0; repeat < 3; ++repeat) {
      const Samples once = render_frames(24000);
      // libsndfile's Opus encoder does not flush the 312 samples that it looks ahead.
      EXPECT_LT(get_max_difference(once, {tone.begin(), tone.end() - 312}), 0.1) << std::hex << format;
      EXPECT_LT(get_max_difference(once, {sound.samples().begin(), sound.samples().end()}), 0.01) << std::hex << format;
    }
  }
}

TEST_F(Mixing, RejectsInvalidFiles) {
  EXPECT_EQ(get_error_message([] { return Sound::decode(detail::as_bytes("this is only some text"), "a.ogg"); }),
            "a.ogg: not a WAV, Ogg, FLAC or MP3 sound, or a MOD, XM, S3M or IT module");
  const std::vector<std::byte> flac = encode_bytes(make_sine(440, 48000), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  EXPECT_TRUE(contains_text(
      get_error_message([&] { return Sound::decode(std::span(flac).first(flac.size() / 2), "a"); }), "cut short"));
  EXPECT_TRUE(contains_text(
      get_error_message([] { return Sound::decode(encode_bytes(Samples(60), SF_FORMAT_WAV | SF_FORMAT_FLOAT, 6)); }),
      "6 channels"));
}

TEST_F(Mixing, SanitizesNonFiniteInput) {
  const double nan = std::nan("");
  audio.play(Sound({NAN, INFINITY}),
             {.volume = 1e300, .pan = nan, .pitch = nan, .fade = nan, .loop = true, .loop_from = nan});
  audio.play(Sound(), {.volume = nan, .pitch = 1e9, .loop = true});
  for (const float sample : render_frames(1000)) ASSERT_LE(std::abs(sample), 1);
}

int count_cycles(const Sound& sound) {
  int count = 0;
  for (float last = 0; const float sample : sound.samples()) count += std::exchange(last, sample) <= 0 && sample > 0;
  return count;
}

TEST(Tone, HasTheRequestedDuration) { EXPECT_EQ(Sound::tone(0.5, 440).duration(), 0.5); }

TEST(Tone, HasTheRequestedFrequency) {
  EXPECT_EQ(count_cycles(Sound::tone(0.5, 440)), 220);
  EXPECT_EQ(count_cycles(Sound::tone(1, 200, 600)), 400);
}

TEST(Tone, IsSilentAtBothEnds) {
  const Sound tone = Sound::tone(0.5, 440);
  EXPECT_NEAR(tone.samples()[1], 0, 0.001);
  EXPECT_NEAR(tone.samples().back(), 0, 0.001);
}

TEST(Tone, RejectsANegativeDuration) { EXPECT_THROW(static_cast<void>(Sound::tone(-1, 440)), Error); }

TEST(Mixer, AllocatesNothing) {
  detail::SampleSource source(std::make_shared<detail::Samples>(detail::Samples{make_sine(440, 999)}),
                              detail::LoopRange{0, 999});
  const auto mixer = std::make_unique<detail::Mixer>();
  for (detail::Mixer::Channel& channel : mixer->channels) {
    channel.source = &source;
    channel.state = detail::ChannelState::pending;
  }
  Samples out(4096);
  const auto before = get_allocation_count();
  mixer->render(out);
  EXPECT_EQ(get_allocation_count(), before);
  EXPECT_GT(std::ranges::max(out), 0.9);
}

TEST(AudioDevice, PlaybackIsSilentWithoutADevice) {
  SDL_setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
  Audio audio;
  for (int i = 0; i < 1000; ++i) ASSERT_FALSE(audio.playing(audio.play(make_constant_sound(1), {.loop = true})));
}

// SDL's disk driver takes a failed write as the device being unplugged.
TEST(AudioDevice, PlaybackContinuesAfterUnplugging) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
  Audio audio;
  const Voice voice = audio.play(make_constant_sound(1), {.loop = true});
  for (SDL_Event event{}; event.type != SDL_AUDIODEVICEREMOVED;) ASSERT_EQ(SDL_WaitEventTimeout(&event, 30000), 1);
  // Voices still end, so a game that waits for one does not hang.
  EXPECT_TRUE(audio.playing(voice));
  audio.stop(voice);
  for (int poll_count = 0; poll_count < 6000 && audio.playing(voice); ++poll_count) SDL_Delay(5);
  EXPECT_FALSE(audio.playing(voice));
  for (int i = 0; i < 1000; ++i) audio.play(make_constant_sound(1));
  audio.set_volume(0.25);
  EXPECT_EQ(audio.volume(), 0.25);
}

TEST(AudioDevice, StreamedMusicReachesTheDevice) {
  const ScratchDirectory directory;
  const Samples track = make_sine(440, 6000);
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", (directory / "out").c_str(), 1);
  {
    Audio audio;
    const Voice voice = audio.play(Music::decode(encode_bytes(track, SF_FORMAT_WAV | SF_FORMAT_FLOAT)));
    while (audio.playing(voice)) SDL_Delay(5);
  }
  const std::vector<std::byte> bytes = detail::read_file(directory / "out");
  const std::span stereo(reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float));
  const auto start = static_cast<std::size_t>(std::ranges::find(stereo, track[1]) - stereo.begin()) - 2;
  ASSERT_GE(stereo.size(), start + 10000);
  for (std::size_t i = 0; i < 5000; ++i) ASSERT_EQ(stereo[start + 2 * i], track[i]);
}

}  // namespace
}  // namespace lutin::test
