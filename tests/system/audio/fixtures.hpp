// Builders of sound files, and helpers that render them.
#pragma once

#include <gtest/gtest.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "lutin/audio.hpp"
#include "lutin/geometry.hpp"
#include "lutin/math.hpp"

namespace lutin::test {

inline constexpr int wav_format = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
inline constexpr int flac_format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
inline constexpr int vorbis_format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int opus_format = SF_FORMAT_OGG | SF_FORMAT_OPUS;
inline constexpr int mp3_format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

inline std::string to_little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

inline std::string to_big_endian(std::uint64_t value, int size) {
  std::string bytes = to_little_endian(value, size);
  std::ranges::reverse(bytes);
  return bytes;
}

/// A tone whose pitch keeps rising, so that no part of it resembles another.
inline std::vector<float> make_chirp(int frame_count) {
  std::vector<float> samples(frame_count);
  for (int i = 0; i < frame_count; ++i) samples[i] = static_cast<float>(0.5 * std::sin(i * (0.02 + i * 2e-7)));
  return samples;
}

/// `comment`, if any, is stored under the key COMMENT.
inline std::string encode_sound(const std::vector<float>& samples, int format, int rate = Audio::rate, int channels = 1,
                                const std::string& comment = "") {
  // On Windows, libsndfile would not find a ScratchDirectory by its UTF-8 name.
  const std::string path = testing::TempDir() + "lutin-sound-" + std::to_string(std::random_device()());
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  if (!comment.empty()) sf_set_string(file, SF_STR_COMMENT, comment.c_str());
  sf_write_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
  std::string bytes(detail::as_text(detail::read_file(path)));
  std::filesystem::remove(path);
  return bytes;
}

inline Sound decode_sound(const std::string& file) { return Sound::decode(detail::as_bytes(file)); }
inline Music decode_music(const std::string& file) { return Music::decode(detail::as_bytes(file)); }

inline std::vector<float> decode_samples(const std::string& file) {
  const Sound sound = decode_sound(file);
  return {sound.samples().begin(), sound.samples().end()};
}

/// The next `frame_count` samples of the left channel.
inline std::vector<float> render_left(Audio& audio, int frame_count) {
  std::vector<float> stereo(2 * static_cast<std::size_t>(frame_count));
  audio.render(stereo);
  std::vector<float> left(frame_count);
  for (int i = 0; i < frame_count; ++i) left[i] = stereo[2 * i];
  return left;
}

/// Over the samples that both have.
inline double get_max_difference(const std::vector<float>& a, const std::vector<float>& b) {
  double maximum = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    maximum = std::max<double>(maximum, std::abs(a[i] - b[i]));
  return maximum;
}

inline std::vector<std::string> split_ogg_pages(const std::string& file) {
  std::vector<std::string> pages;
  for (std::size_t offset = 0; offset < file.size(); offset += pages.back().size()) {
    const auto segment_count = static_cast<std::uint8_t>(file[offset + 26]);
    std::size_t size = 27 + segment_count;
    for (const char segment_size : file.substr(offset + 27, segment_count))
      size += static_cast<std::uint8_t>(segment_size);
    pages.push_back(file.substr(offset, size));
  }
  return pages;
}

inline std::string update_ogg_checksum(std::string page) {
  page.replace(22, 4, 4, '\0');
  std::uint32_t crc = 0;
  for (const char byte : page) {
    crc ^= static_cast<std::uint32_t>(byte) << 24;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7;
  }
  return page.replace(22, 4, to_little_endian(crc, 4));
}

/// A page of one packet, which must be shorter than 255 bytes.
inline std::string make_ogg_page(int flags, std::uint64_t granule, int serial, int sequence,
                                 const std::string& packet) {
  return update_ogg_checksum("OggS" + to_little_endian(flags << 8, 2) + to_little_endian(granule, 8) +
                             to_little_endian(serial, 4) + to_little_endian(sequence, 8) + '\1' +
                             static_cast<char>(packet.size()) + packet);
}

/// A four-channel MOD of `pattern_count` patterns of 7.68 s. Each starts a square wave of its own pitch. The last row
/// jumps to the pattern `jump_target`.
inline std::string make_mod(int pattern_count, int jump_target = 0) {
  constexpr int sample_size = 32;
  std::string file(1084, '\0');
  file.replace(42, 8, to_big_endian(sample_size / 2, 2) + to_big_endian(64, 2) + to_big_endian(sample_size / 2, 4));
  file[950] = static_cast<char>(pattern_count);
  file[951] = 127;
  file.replace(1080, 4, "M.K.");
  for (int index = 0; index < pattern_count; ++index) {
    file[952 + index] = static_cast<char>(index);
    file += to_big_endian(428 >> index, 2) + '\x10' + std::string(1021, '\0');
  }
  file.replace(file.size() - 2, 2, to_big_endian(0xb00 + jump_target, 2));
  return file + std::string(sample_size / 2, '\x50') + std::string(sample_size / 2, '\xb0');
}

}  // namespace lutin::test
