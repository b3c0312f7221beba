#include <gmock/gmock.h>

#include "ascii_image.hpp"
#include "lutin/random.hpp"
#include "system/audio/container.hpp"
#include "system/audio/fixtures.hpp"

namespace lutin::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// Silent mono layer III frames of `size` bytes. The two bytes of `format` follow the first sync byte.
std::string make_mpeg_frames(int format, int size, int count) {
  std::string frames;
  for (int i = 0; i < count; ++i) frames += '\xff' + to_big_endian(format, 2) + '\xc0' + std::string(size - 4, '\0');
  return frames;
}

// Each of these frames lasts 24 ms.
std::string make_64k_frames(int count) { return make_mpeg_frames(0xfb54, 192, count); }
std::string make_256k_frames(int count) { return make_mpeg_frames(0xfbd4, 768, count); }

std::string make_id3_tag(const std::string& body) {
  return "ID3\3\0\0"s + to_big_endian((body.size() >> 7 << 8) + (body.size() & 0x7f), 4) + body;
}

void expect_duration(const std::string& file, double expected) {
  const Sound sound = decode_sound(file);
  EXPECT_NEAR(sound.duration(), expected, 1e-9);
  EXPECT_NEAR(static_cast<double>(sound.samples().size()) / sound.channels() / sound.rate(), expected, 1e-4);
  EXPECT_EQ(decode_music(file).duration(), sound.duration());
}

TEST(Mp3, MeasuresVariableBitRateWithoutXingHeader) {
  expect_duration(make_256k_frames(2) + make_64k_frames(48), 1.2);
  expect_duration(make_64k_frames(2) + make_256k_frames(48), 1.2);
}

TEST(Mp3, DecodesLowSampleRates) {
  expect_duration(make_mpeg_frames(0xf344, 96, 25), 0.6);  // MPEG 2 at 24 kHz.
  expect_duration(make_mpeg_frames(0xe318, 72, 25), 1.8);  // MPEG 2.5 at 8 kHz.
}

TEST(Mp3, DecodesFreeFormat) { expect_duration(make_mpeg_frames(0xfb04, 500, 25), 0.6); }

TEST(Mp3, DecodesSingleFrame) { expect_duration(make_64k_frames(1), 0.024); }

TEST(Mp3, SkipsTagsAndPadding) {
  const std::string file = encode_sound(make_chirp(24000), mp3_format);
  const std::vector<float> expected = decode_samples(file);
  const std::string tag = make_id3_tag(make_64k_frames(5));  // Its body must not be taken for audio.
  const std::string ape_header = "APETAGEX" + to_little_endian(2000, 4) + to_little_endian(5 * 192, 8) +
                                 to_little_endian(0xa0000000, 4) + std::string(8, '\0');
  for (const std::string& prefix :
       {tag, std::string(tag).append(100'000, '\0').append(tag), std::string(7, '\0'), "junk \xff\xfb"s}) {
    for (const std::string& suffix : {""s, "TAG" + std::string(125, 'a'), ape_header + make_64k_frames(5), tag})
      EXPECT_EQ(decode_samples(std::string(prefix).append(file).append(suffix)), expected);
  }
}

TEST(Mp3, ResynchronizesAfterJunk) {
  expect_duration(make_64k_frames(20) + std::string(5000, 'x') + make_256k_frames(30), 1.2);
}

TEST(Mp3, DecodesTruncatedFileUpToItsLastCompleteFrame) { expect_duration(make_64k_frames(26).substr(0, 4900), 0.6); }

TEST(Mp3, RemovesEncoderDelayAndPadding) {
  const std::vector<float> original = make_chirp(24000);
  const std::vector<float> decoded = decode_samples(encode_sound(original, mp3_format));
  EXPECT_EQ(decoded.size(), original.size());
  EXPECT_LT(get_max_difference(decoded, original), 0.1);
}

TEST(Mp3, DecodesFramesInWavContainer) {
  const std::string format = to_little_endian(0x1'0055, 4) + to_little_endian(48000, 8) + to_little_endian(1, 4);
  const std::string frames = make_256k_frames(1) + make_64k_frames(49);
  expect_duration("RIFF\0\0\0\0WAVEfmt \x10\0\0\0"s + format + "data" + to_little_endian(frames.size(), 4) + frames,
                  1.2);
}

TEST(SoundFile, PlaysConcatenatedStreamsInSequence) {
  for (const int format : {vorbis_format, opus_format, mp3_format}) {
    const std::string first = encode_sound(make_chirp(24000), format);
    const std::string second = encode_sound(make_chirp(12000), format);
    std::vector<float> expected;
    for (const std::string& link : {first, second, second}) expected.append_range(decode_samples(link));
    const std::string file = std::string(first).append(second).append(second);
    expect_duration(file, 1);
    EXPECT_EQ(decode_samples(file), expected) << std::hex << format;
  }
}

TEST(SoundFile, ConvertsChainedStreamsToOneRateAndChannelCount) {
  for (const int format : {vorbis_format, mp3_format}) {
    const std::string mono = encode_sound(make_chirp(12000), format, 24000);
    const std::string file = mono + encode_sound(std::vector<float>(48000), format, 48000, 2);
    expect_duration(file, 1);
    const std::vector<float> source = decode_samples(mono);
    const std::vector<float> stereo = decode_samples(file);
    for (std::size_t i = 0; i < source.size(); ++i) {
      ASSERT_EQ(stereo[4 * i], source[i]);
      ASSERT_EQ(stereo[4 * i + 1], source[i]);
    }
  }
}

TEST(SoundFile, SkipsId3TagBeforeAnyFormat) {
  for (const int format : {wav_format, flac_format, vorbis_format})
    expect_duration(make_id3_tag("title") + encode_sound(make_chirp(4800), format), 0.1);
}

TEST(SoundFile, DoesNotTakeQuietPcmForMpeg) {
  std::vector<float> samples(4800);
  for (std::size_t i = 0; i < samples.size(); i += 20) samples[i] = -2.0F / 32768;
  expect_duration(encode_sound(samples, SF_FORMAT_AIFF | SF_FORMAT_PCM_16), 0.1);
}

TEST(Flac, CountsFramesIfHeaderHasNoLength) {
  expect_duration(encode_sound(make_chirp(24000), flac_format).replace(22, 4, 4, '\0'), 0.5);
}

TEST(Ogg, SkipsMultiplexedStreams) {
  for (const int format : {vorbis_format, opus_format}) {
    const std::string audio = encode_sound(make_chirp(120'000), format);
    std::string file = make_ogg_page(2, 0, 7, 0, "\x80theora");
    for (int sequence = 1; const std::string& page : split_ogg_pages(audio))
      file += page + make_ogg_page(0, 1'000'000, 7, sequence++, "video");
    expect_duration(file, 2.5);
    EXPECT_EQ(decode_samples(file), decode_samples(audio));
  }
}

TEST(Ogg, RejectsFileWithoutAudio) {
  EXPECT_THAT(get_error_message([] { return decode_sound(make_ogg_page(2, 0, 7, 0, "\x80theora")); }),
              HasSubstr("no complete Vorbis, Opus or FLAC stream"));
}

TEST(Ogg, DecodesFlacStream) {
  const std::string flac = encode_sound(make_chirp(4800), flac_format);
  std::string file = make_ogg_page(2, 0, 1, 0, "\177FLAC\1\0\0\1"s + flac.substr(0, 42));
  for (std::size_t offset = 42; offset < flac.size(); offset += 250)
    file += make_ogg_page(0, 4800, 1, 1, flac.substr(offset, 250));
  EXPECT_EQ(decode_samples(file), decode_samples(flac));
}

TEST(TrackerModule, DecodesMod) {
  expect_duration(make_mod(2), 15.36);
  EXPECT_GT(std::ranges::max(decode_samples(make_mod(1))), 0.05);
}

// The next three modules have one empty pattern of 64 rows, at speed 3 and 125 beats a minute.

TEST(TrackerModule, DecodesXm) {
  std::string file = "Extended Module: " + std::string(20, ' ') + '\x1a' + std::string(20, ' ') + "\4\1";
  for (const int field : {276, 0, 1, 0, 2, 1, 0, 1, 3, 125}) file += to_little_endian(field, 2);
  file += std::string(256, '\0') + to_little_endian(9, 5) + to_little_endian(64, 4);
  expect_duration(file + std::string(64, '\0'), 3.84);
}

TEST(TrackerModule, DecodesS3m) {
  std::string file = std::string(28, '\0') + "\x1a\x10\0\0"s;
  for (const int field : {2, 0, 1, 0, 0x1320, 2}) file += to_little_endian(field, 2);
  file += "SCRM\x40\3\x7d\xb0" + std::string(13, '\0') + std::string(31, '\xff') + "\0\xff\7\0"s;
  file.resize(112);
  expect_duration(file + to_little_endian(66, 2) + std::string(64, '\0'), 3.84);
}

TEST(TrackerModule, DecodesIt) {
  std::string file = "IMPM" + std::string(28, '\0');
  for (const int field : {2, 0, 0, 1, 0x214, 0x214, 1, 0}) file += to_little_endian(field, 2);
  file += "\x80\x30\3\x7d\x80" + std::string(11, '\0') + std::string(64, '\x20') + std::string(64, '\x40');
  file += "\0\xff"s + to_little_endian(198, 4) + to_little_endian(64, 2) + to_little_endian(64, 6);
  expect_duration(file + std::string(64, '\0'), 3.84);
}

TEST(TrackerModule, RejectsDamagedFile) {
  EXPECT_THAT(get_error_message([] { return Music::decode(detail::as_bytes("IMPM and no more"), "a.it"); }),
              HasSubstr("a.it: cannot read this sound: the tracker module is damaged"));
}

TEST(BrowserDuration, EqualsNativeDuration) {
  for (const int format : {wav_format, flac_format, vorbis_format, opus_format, mp3_format}) {
    const std::string file = encode_sound(make_chirp(10'007), format, format == opus_format ? 16000 : 44100);
    const double native_duration = decode_sound(file).duration();
    EXPECT_EQ(detail::parse_sound_file(detail::as_bytes(file)).reconcile_duration(native_duration + 0.02),
              native_duration)
        << std::hex << format;
  }
}

TEST(BrowserDuration, RejectsPartlyDecodedChain) {
  const std::string link = encode_sound(make_chirp(4800), vorbis_format);
  const detail::SoundFile file = detail::parse_sound_file(detail::as_bytes(link + link));
  EXPECT_THAT(get_error_message([&] { return file.reconcile_duration(0.1); }),
              HasSubstr("decoded 0.100 s of its 0.200 s"));
}

TEST(SoundFile, MutatedFileDecodesOrThrowsError) {
  std::vector<std::string> seeds = {make_mod(1)};
  for (const int format : {wav_format, flac_format, vorbis_format, opus_format, mp3_format}) {
    const std::string file = encode_sound(make_chirp(2400), format);
    seeds.push_back(file + file);
  }
  Random random(1);
  int decoded_count = 0;
  for (int round = 0; round < 900; ++round) {
    std::string file = seeds[round % seeds.size()];
    for (int i = 0; i < 3; ++i) file[random.index(i == 0 ? 100 : file.size())] = static_cast<char>(random.index(256));
    if (round % 5 == 0) file.resize(random.index(file.size()));
    try {
      Audio audio(Audio::Output::manual);
      audio.play_music(decode_music(file), {.loop_from = 0.01});
      for (const float sample : render_left(audio, 2000)) ASSERT_LE(std::abs(sample), 1);
      ++decoded_count;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("music: "));
    }
  }
  EXPECT_GT(decoded_count, 100);
}

}  // namespace
}  // namespace lutin::test
