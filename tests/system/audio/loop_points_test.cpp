#include <gmock/gmock.h>

#include "ascii_image.hpp"
#include "system/audio/container.hpp"
#include "system/audio/fixtures.hpp"

namespace lutin::test {
namespace {

/// Checks that a mono 48 kHz `file` plays up to frame `end`, and then repeats from `start`, as Sound and as Music.
void expect_loop(const std::string& file, PlayOptions options, int start, int end, double tolerance = 0) {
  const std::vector<float> samples = decode_samples(file);
  std::vector<float> expected(samples.begin(), samples.begin() + end);
  while (std::ssize(expected) < 3 * end)
    expected.insert(expected.end(), samples.begin() + start, samples.begin() + end);
  options.loop = true;
  Audio audio(Audio::Output::manual);
  audio.play(decode_sound(file), options);
  EXPECT_EQ(get_max_difference(render_left(audio, 3 * end), expected), 0) << "Sound";
  audio = Audio(Audio::Output::manual);
  audio.play(decode_music(file), options);
  EXPECT_LE(get_max_difference(render_left(audio, 3 * end), expected), tolerance) << "Music";
}

std::string make_wav_with_loop(int start, int end) {
  const std::string sampler = to_little_endian(1, 4) + std::string(12, '\0') + to_little_endian(start, 4) +
                              to_little_endian(end - 1, 4) + std::string(8, '\0');
  std::string file =
      encode_sound(make_chirp(9600), wav_format) + "smpl" + to_little_endian(60, 4) + std::string(28, '\0') + sampler;
  return file.replace(4, 4, to_little_endian(file.size() - 8, 4));
}

std::string make_comment_list(const std::vector<std::string>& comments) {
  std::string list;
  for (const std::string& comment : comments) list += to_little_endian(comment.size(), 4) + comment;
  return list;
}

/// libsndfile writes only standard keys, so this overwrites one long comment with several of the same total size.
std::string encode_with_comments(int format, int rate, std::vector<std::string> comments) {
  const std::string placeholder(100, '#');
  std::string file = encode_sound(make_chirp(9600), format, rate, 1, placeholder);
  const std::size_t end = file.find(placeholder) + placeholder.size();
  const std::size_t start = end - placeholder.size() - std::string_view("COMMENT=").size() - 4;
  comments.emplace_back("X=");
  comments.back().resize(2 + end - start - make_comment_list(comments).size(), 'x');
  file.replace(start, end - start, make_comment_list(comments));
  // The comment count follows the vendor string.
  const std::size_t vendor = format == flac_format   ? 46
                             : format == opus_format ? file.find("OpusTags") + 8
                                                     : file.find("\3vorbis") + 7;
  char& count = file[vendor + 4 + file[vendor]];
  count = static_cast<char>(count + comments.size() - 1);
  if (format == flac_format) return file;
  std::string pages;
  for (const std::string& page : split_ogg_pages(file)) pages += update_ogg_checksum(page);
  return pages;
}

detail::LoopPoints parse_comments(const std::vector<std::string>& comments) {
  return detail::parse_loop_comments(to_little_endian(comments.size() << 32, 8) + make_comment_list(comments), 1000);
}

TEST(LoopPoints, OptionsSetBothPoints) {
  expect_loop(encode_sound(make_chirp(9600), wav_format), {.loop_from = 0.05, .loop_to = 0.15}, 2400, 7200);
}

TEST(LoopPoints, LongLoopSeeksToTheSampleInEveryFormat) {
  for (const int format : {wav_format, flac_format, vorbis_format, opus_format, mp3_format}) {
    SCOPED_TRACE(format);
    expect_loop(encode_sound(make_chirp(150'000), format), {.loop_from = 1.23, .loop_to = 2.71}, 59040, 130'080,
                format == opus_format ? 0.01 : 1e-5);
  }
}

TEST(LoopPoints, LoopSpansChainedStreams) {
  const std::string link = encode_sound(make_chirp(48000), vorbis_format);
  const std::string resampled_link = encode_sound(make_chirp(44100), vorbis_format, 44100);
  expect_loop(link + resampled_link + link, {.loop_from = 1.25, .loop_to = 2.75}, 60000, 132'000, 1e-5);
}

TEST(LoopPoints, LoopOfOneFrameRepeats) {
  expect_loop(encode_sound(make_chirp(9600), vorbis_format), {.loop_from = 0.1, .loop_to = 0.100001}, 4800, 4801);
}

TEST(LoopPoints, WavSamplerChunkSetsBothPoints) { expect_loop(make_wav_with_loop(1000, 5000), {}, 1000, 5000); }

TEST(LoopPoints, EachOptionOverridesThatPointInTheFile) {
  const std::string file = make_wav_with_loop(1000, 5000);
  expect_loop(file, {.loop_from = 0}, 0, 5000);
  expect_loop(file, {.loop_to = 0.15}, 1000, 7200);
  expect_loop(file, {.loop_from = 0.15}, 7200, 9600);
  expect_loop(file, {.loop_to = 0.01}, 0, 480);
}

TEST(LoopPoints, EndPastTheSoundIsItsEnd) { expect_loop(make_wav_with_loop(1000, 50'000), {}, 1000, 9600); }

TEST(LoopPoints, VoiceThatDoesNotLoopPlaysTheWholeFile) {
  const std::string file = make_wav_with_loop(1000, 5000);
  Audio audio(Audio::Output::manual);
  audio.play(decode_music(file));
  EXPECT_EQ(render_left(audio, 9600), decode_samples(file));
}

TEST(LoopPoints, EndBeforeStartThrows) {
  Audio audio(Audio::Output::none);
  EXPECT_THAT(get_error_message([&] { return audio.play(Sound(), {.loop = true, .loop_from = 2, .loop_to = 1}); }),
              testing::HasSubstr("loop_from = 2 and loop_to = 1"));
}

TEST(LoopPoints, CommentsSetBothPointsInEveryFormat) {
  for (const int format : {flac_format, vorbis_format, opus_format}) {
    SCOPED_TRACE(format);
    expect_loop(encode_with_comments(format, 48000, {"LOOPSTART=1000", "LOOPLENGTH=4000"}), {}, 1000, 5000);
  }
}

TEST(LoopPoints, CommentsCountSamplesAtTheCodecRate) {
  const auto get_start = [](int format) {
    return detail::parse_sound_file(detail::as_bytes(encode_with_comments(format, 24000, {"LOOPSTART=6000"})))
        .loop.start;
  };
  EXPECT_EQ(get_start(flac_format), 0.25);
  EXPECT_EQ(get_start(vorbis_format), 0.25);
  EXPECT_EQ(get_start(opus_format), 0.125);
}

TEST(LoopPoints, CommentsHaveSeveralSpellings) {
  const std::vector<std::vector<std::string>> spellings = {{"LOOPLENGTH=60000", "LOOPSTART=1500"},
                                                           {"loop_start=1500", "Loop_End= 61500 "},
                                                           {"LOOP-START=1.5", "LOOP-END=1:01.5"},
                                                           {"LoopStart=00:00:01.500", "LoopLen=1:00"}};
  for (const std::vector<std::string>& comments : spellings) {
    EXPECT_EQ(parse_comments(comments).start, 1.5) << comments[0];
    EXPECT_EQ(parse_comments(comments).end, 61.5) << comments[0];
  }
}

TEST(LoopPoints, InvalidCommentsAreIgnored) {
  const detail::LoopPoints loop = parse_comments({"LOOPSTART=soon", "LOOPEND=-5", "LOOPLENGTH=0", "LOOPSTART"});
  EXPECT_FALSE(loop.start);
  EXPECT_FALSE(loop.end);
}

/// The number of rising zero crossings in the next `frame_count` frames.
int count_cycles(Audio& audio, int frame_count) {
  int count = 0;
  for (float previous = 0; const float sample : render_left(audio, frame_count))
    count += std::exchange(previous, sample) < 0 && sample >= 0;
  return count;
}

TEST(LoopPoints, TrackerModuleRepeatsFromItsPositionJump) {
  constexpr int pattern_frame_count = 368'640;
  Audio audio(Audio::Output::manual);
  audio.play_music(decode_music(make_mod(2, 1)), {.fade = 0});
  const int first_count = count_cycles(audio, pattern_frame_count);
  for (int repeat = 0; repeat < 3; ++repeat) EXPECT_NEAR(count_cycles(audio, pattern_frame_count), 2 * first_count, 5);
}

TEST(LoopPoints, OptionsApplyToTrackerModule) {
  Audio audio(Audio::Output::manual);
  audio.play_music(decode_music(make_mod(1)), {.fade = 0, .loop_from = 1, .loop_to = 3});
  render_left(audio, Audio::rate);
  const std::vector<float> first_pass = render_left(audio, 2 * Audio::rate);
  EXPECT_GT(std::ranges::max(first_pass), 0.05);
  EXPECT_LT(get_max_difference(render_left(audio, 2 * Audio::rate), first_pass), 0.01);
}

}  // namespace
}  // namespace lutin::test
