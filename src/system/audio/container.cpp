#include "system/audio/container.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "lutin/error.hpp"
#include "system/audio/bytes.hpp"

namespace lutin::detail {
namespace {

bool is_tracker_module(std::string_view data) {
  if (data.starts_with("Extended Module: ") || data.starts_with("IMPM") || slice(data, 44, 4) == "SCRM") return true;
  // A MOD file has its signature after the sample table. Here # stands for a digit.
  static constexpr auto signatures = std::to_array<std::string_view>(
      {"M.K.", "M!K!", "M&K!", "N.T.", "NSMS", "#CHN", "##CH", "FLT#", "CD##", "TDZ#", "FA##"});
  std::string signature(slice(data, 1080, 4));
  std::ranges::replace_if(signature, [](char c) { return c >= '0' && c <= '9'; }, '#');
  return std::ranges::find(signatures, signature) != signatures.end();
}

/// The other formats that libsndfile reads and that hold raw PCM, which can resemble MPEG frames.
bool is_pcm_container(std::string_view data) {
  static constexpr auto signatures = std::to_array<std::string_view>({"RIFF", "RIFX", "riff", "FORM", ".snd", "caff"});
  return std::ranges::find(signatures, slice(data, 0, 4)) != signatures.end();
}

SoundFile make_single_stream(std::string_view data, std::optional<double> duration = std::nullopt) {
  SoundFile file;
  file.streams.push_back({.data = std::string(data), .duration = duration});
  return file;
}

/// The contents of the first chunk named `id`, or an empty view.
std::string_view find_riff_chunk(std::string_view data, std::string_view id) {
  for (data = slice(data, 12); data.size() >= 8;) {
    const std::uint64_t size = read_little_endian(data, 4, 4);
    if (data.starts_with(id)) return slice(data, 8, size);
    data = slice(data, 8 + size + size % 2);
  }
  return {};
}

SoundFile parse_wav(std::string_view data) {
  constexpr std::uint64_t mpeg_format = 0x50;
  constexpr std::uint64_t mp3_format = 0x55;
  const std::string_view format = find_riff_chunk(data, "fmt ");
  const std::string_view samples = find_riff_chunk(data, "data");
  const std::uint64_t format_tag = read_little_endian(format, 0, 2);
  const auto rate = static_cast<double>(read_little_endian(format, 4, 4));
  const std::uint64_t block_size = read_little_endian(format, 12, 2);
  if (rate == 0 || block_size == 0) return make_single_stream(data);

  SoundFile file;
  if (format_tag == mpeg_format || format_tag == mp3_format) file.streams = parse_mpeg(samples);
  if (file.streams.empty()) {
    // A block of PCM is one frame. The ADPCM formats store their frames per block where PCM has no such field.
    const bool is_pcm = block_size * 8 == read_little_endian(format, 2, 2) * read_little_endian(format, 14, 2);
    const std::uint64_t frame_count = samples.size() / block_size * (is_pcm ? 1 : read_little_endian(format, 18, 2));
    file = make_single_stream(data, static_cast<double>(frame_count) / rate);
  }
  // The first loop follows a header of 36 bytes. Its end is the last frame that plays.
  const std::string_view sampler = find_riff_chunk(data, "smpl");
  const std::uint64_t loop_start = read_little_endian(sampler, 44, 4);
  const std::uint64_t loop_last = read_little_endian(sampler, 48, 4);
  if (read_little_endian(sampler, 28, 4) > 0 && loop_start < loop_last)
    file.loop = {static_cast<double>(loop_start) / rate, static_cast<double>(loop_last + 1) / rate};
  return file;
}

}  // namespace

double SoundFile::reconcile_duration(double decoded_duration) const {
  constexpr double tolerance = 0.25;  // Three MPEG frames at 8 kHz.
  double total = 0;
  for (const EncodedStream& stream : streams) {
    if (!stream.duration) return decoded_duration;
    total += *stream.duration;
  }
  // A browser may stop at the end of any stream, so the tolerance must not hide a missing one.
  const double last_duration = *streams.back().duration;
  const double max_shortfall = streams.size() > 1 ? std::min(tolerance, last_duration / 2) : tolerance;
  if (decoded_duration >= total - max_shortfall && decoded_duration <= total + tolerance) return total;
  // A single Ogg stream can start at a granule position above 0, and then its headers overstate the duration.
  if (streams.size() == 1 && !streams[0].mpeg) return decoded_duration;
  throw Error(fmt::format("this browser decoded {:.3f} s of its {:.3f} s; encode it again as a single stream",
                          decoded_duration, total));
}

SoundFile parse_flac(std::string_view data) {
  constexpr int comment_block = 4;
  // STREAMINFO is the first block: 20 bits of sample rate, 8 of format, and 36 of frame count, which is 0 if unknown.
  const std::uint64_t stream_info = read_big_endian(data, 18, 8);
  const auto rate = static_cast<double>(stream_info >> 44);
  const auto frame_count = static_cast<double>(stream_info & 0xf'ffff'ffff);
  SoundFile file = make_single_stream(data);
  if (rate == 0) return file;
  if (frame_count > 0) file.streams[0].duration = frame_count / rate;
  for (std::string_view blocks = slice(data, 4); !blocks.empty();) {
    const std::uint8_t header = read_byte(blocks, 0);
    const std::uint64_t size = read_big_endian(blocks, 1, 3);
    if ((header & 0x7f) == comment_block) file.loop = parse_loop_comments(slice(blocks, 4, size), rate);
    if ((header & 0x80) != 0) break;
    blocks = slice(blocks, 4 + size);
  }
  return file;
}

SoundFile parse_sound_file(std::span<const std::byte> bytes) {
  const std::string_view original(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  // Taggers put ID3v2 tags, and zero padding after them, in front of any format.
  std::string_view data = original;
  while (const std::size_t size = get_id3_size(data)) {
    data = slice(data, size);
    data = slice(data, data.find_first_not_of('\0'));
  }
  if ((data.starts_with("RIFF") || data.starts_with("RF64")) && slice(data, 8, 4) == "WAVE") return parse_wav(data);
  if (data.starts_with("OggS")) return parse_ogg(data);
  if (data.starts_with("fLaC")) return parse_flac(data);
  if (is_pcm_container(data)) return make_single_stream(data);
  if (data.size() == original.size() && is_tracker_module(data)) {
    SoundFile file = make_single_stream(data);
    file.is_tracker_module = true;
    return file;
  }
  SoundFile file{.streams = parse_mpeg(data)};
  return file.streams.empty() ? make_single_stream(data) : std::move(file);
}

}  // namespace lutin::detail
