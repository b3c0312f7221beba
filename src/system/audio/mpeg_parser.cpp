// Finds every frame of an MPEG audio file. The format has no index and no length, and files have tags, padding and
// other data anywhere, so only a scan gives the exact duration.

#include <algorithm>
#include <array>
#include <utility>

#include "system/audio/bytes.hpp"
#include "system/audio/container.hpp"

namespace lutin::detail {
namespace {

/// The frames by which the output of a layer III decoder lags its input.
constexpr std::int64_t decoder_delay = 529;

struct FrameHeader {
  bool is_mpeg1 = false;
  int layer = 0;
  int rate = 0;
  int channels = 0;
  int bit_rate = 0;  ///< In bits per second, or 0 for the free format.
  int padding = 0;   ///< In slots.

  [[nodiscard]] int get_frame_count() const {
    if (layer == 1) return 384;
    return layer == 3 && !is_mpeg1 ? 576 : 1152;
  }
  [[nodiscard]] bool has_same_format(const FrameHeader& other) const {
    return layer == other.layer && rate == other.rate && channels == other.channels &&
           (bit_rate == 0) == (other.bit_rate == 0);
  }
};

struct MpegFrame {
  FrameHeader header;
  std::size_t size = 0;
};

std::optional<FrameHeader> parse_header(std::string_view data) {
  using BitRates = std::array<int, 15>;  // In kbit/s.
  static constexpr auto mpeg1_bit_rates =
      std::to_array<BitRates>({{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
                               {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
                               {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}});
  static constexpr auto mpeg2_bit_rates =
      std::to_array<BitRates>({{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
                               {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}});
  static constexpr std::array mpeg1_rates = {44100, 48000, 32000};
  static constexpr std::array rate_divisors = {4, 0, 2, 1};  // MPEG 2.5, reserved, MPEG 2 and MPEG 1.

  if (data.size() < 4 || read_byte(data, 0) != 0xff) return std::nullopt;
  const std::uint64_t bits = read_big_endian(data, 0, 4);
  const auto get_field = [&](int shift, int mask) { return static_cast<int>(bits >> shift) & mask; };
  const int rate_divisor = rate_divisors[get_field(19, 3)];
  const int layer = 4 - get_field(17, 3);
  const int bit_rate_index = get_field(12, 15);
  const int rate_index = get_field(10, 3);
  if (get_field(21, 7) != 7 || rate_divisor == 0 || layer == 4 || bit_rate_index == 15 || rate_index == 3)
    return std::nullopt;
  const BitRates& bit_rates = rate_divisor == 1 ? mpeg1_bit_rates[layer - 1] : mpeg2_bit_rates[std::min(layer - 1, 1)];
  return FrameHeader{.is_mpeg1 = rate_divisor == 1,
                     .layer = layer,
                     .rate = mpeg1_rates[rate_index] / rate_divisor,
                     .channels = get_field(6, 3) == 3 ? 1 : 2,
                     .bit_rate = 1000 * bit_rates[bit_rate_index],
                     .padding = get_field(9, 1)};
}

/// The size of a free-format frame is the distance to the next header. Returns 0 if there is none.
std::size_t measure_free_format(std::string_view data, const FrameHeader& header) {
  constexpr std::size_t min_size = 24;
  constexpr std::size_t max_size = 3456;
  const std::string_view window = slice(data, 0, max_size);
  const std::string_view sync = data.substr(0, 2);
  for (std::size_t size = window.find(sync, min_size); size != std::string_view::npos;
       size = window.find(sync, size + 1)) {
    const std::optional<FrameHeader> next = parse_header(data.substr(size));
    if (next && next->has_same_format(header)) return size;
  }
  return 0;
}

/// The complete frame at the start of `data`. `previous` is the frame that ends there, if any.
std::optional<MpegFrame> parse_frame(std::string_view data, const std::optional<MpegFrame>& previous) {
  const std::optional<FrameHeader> header = parse_header(data);
  if (!header) return std::nullopt;
  const int slot_size = header->layer == 1 ? 4 : 1;
  std::size_t size = 0;
  if (header->bit_rate > 0) {
    const int slot_count = header->get_frame_count() / 8 / slot_size * header->bit_rate / header->rate;
    size = static_cast<std::size_t>(slot_count + header->padding) * slot_size;
  } else if (previous && previous->header.has_same_format(*header)) {
    size = previous->size + (header->padding - previous->header.padding) * slot_size;
  } else {
    size = measure_free_format(data, *header);
  }
  if (size == 0 || size > data.size()) return std::nullopt;
  return MpegFrame{*header, size};
}

/// The size of the ID3v2, APEv2 or ID3v1 tag at the start of `data`, or 0. A tag's pictures can resemble frames.
std::size_t get_tag_size(std::string_view data) {
  constexpr std::size_t ape_header_size = 32;
  constexpr std::size_t id3v1_size = 128;
  if (data.starts_with("APETAGEX")) {
    const bool is_header = (read_byte(data, 23) & 0x20) != 0;
    return slice(data, 0, ape_header_size + (is_header ? read_little_endian(data, 12, 4) : 0)).size();
  }
  if (data.starts_with("TAG") && (data.size() == id3v1_size || get_id3_size(slice(data, id3v1_size)) > 0))
    return id3v1_size;
  return get_id3_size(data);
}

/// A header has only 11 sync bits, so a frame out of sequence needs two more after it, or the end of the audio.
bool confirms_sync(std::string_view data, MpegFrame frame) {
  for (int count = 0; count < 2; ++count) {
    data.remove_prefix(frame.size);
    if (data.empty() || get_tag_size(data) > 0) return true;
    const std::optional<MpegFrame> next = parse_frame(data, frame);
    if (!next || next->header.layer != frame.header.layer || next->header.rate != frame.header.rate) return false;
    frame = *next;
  }
  return true;
}

/// What a Xing, Info or VBRI frame states. Such a frame starts a stream, and holds no audio.
struct InfoFrame {
  std::size_t packet_count = 0;
  std::int64_t delay = 0;
  std::int64_t padding = 0;
};

std::optional<InfoFrame> parse_info_frame(std::string_view frame, const FrameHeader& header) {
  if (header.layer != 3) return std::nullopt;
  if (slice(frame, 36, 4) == "VBRI") return InfoFrame{};
  const std::size_t mono_side_info_size = header.is_mpeg1 ? 17 : 9;
  const std::size_t stereo_side_info_size = header.is_mpeg1 ? 32 : 17;
  const std::string_view xing = slice(frame, 4 + (header.channels == 1 ? mono_side_info_size : stereo_side_info_size));
  if (!xing.starts_with("Xing") && !xing.starts_with("Info")) return std::nullopt;

  // Each flag adds a field: the frame count, the byte count, the seek table and the quality. The LAME tag follows.
  static constexpr std::array<std::size_t, 4> field_sizes = {4, 4, 100, 4};
  const std::uint8_t flags = read_byte(xing, 7);
  std::size_t lame_offset = 8;
  for (std::size_t i = 0; i < field_sizes.size(); ++i) lame_offset += (flags >> i & 1) * field_sizes[i];
  InfoFrame info;
  if ((flags & 1) != 0) info.packet_count = static_cast<std::size_t>(read_big_endian(xing, 8, 4));
  if (read_byte(xing, lame_offset) != 0) {
    const auto gapless = static_cast<std::int64_t>(read_big_endian(xing, lame_offset + 21, 3));
    info.delay = (gapless >> 12) + decoder_delay;
    info.padding = std::max<std::int64_t>((gapless & 0xfff) - decoder_delay, 0);
  }
  return info;
}

/// Collects frames into streams. A change of format or an info frame starts a new stream.
class StreamBuilder {
 public:
  void add_frame(std::string_view bytes, const FrameHeader& header) {
    const std::optional<InfoFrame> info = parse_info_frame(bytes, header);
    if (info || !header.has_same_format(header_)) {
      finish_stream();
      header_ = header;
      info_ = info.value_or(InfoFrame{});
    }
    if (info) return;
    offsets_.push_back(data_.size());
    data_ += bytes;
  }

  std::vector<EncodedStream> take_streams() {
    finish_stream();
    return std::move(streams_);
  }

 private:
  void finish_stream() {
    if (offsets_.empty()) return;
    // The padding belongs to the last frame that the encoder wrote, which an edited file no longer ends with.
    const std::int64_t padding = offsets_.size() == info_.packet_count ? info_.padding : 0;
    const std::int64_t decoded_count = std::int64_t{header_.get_frame_count()} * std::ssize(offsets_);
    MpegLayout layout{.packet_offsets = std::exchange(offsets_, {}),
                      .frames_per_packet = header_.get_frame_count(),
                      .channels = header_.channels,
                      .rate = header_.rate,
                      .delay = info_.delay,
                      .frame_count = std::max<std::int64_t>(decoded_count - info_.delay - padding, 0)};
    const double duration = static_cast<double>(layout.frame_count) / layout.rate;
    streams_.push_back({.data = std::exchange(data_, {}), .duration = duration, .mpeg = std::move(layout)});
  }

  std::vector<EncodedStream> streams_;
  FrameHeader header_;
  InfoFrame info_;
  std::string data_;
  std::vector<std::size_t> offsets_;
};

}  // namespace

std::size_t get_id3_size(std::string_view data) {
  constexpr std::size_t header_size = 10;
  const std::uint8_t version = read_byte(data, 3);
  if (!data.starts_with("ID3") || version < 2 || version > 4) return 0;
  std::size_t size = 0;
  for (std::size_t i = 6; i < header_size; ++i) size = size << 7 | (read_byte(data, i) & 0x7f);
  const bool has_footer = version == 4 && (read_byte(data, 5) & 0x10) != 0;
  return std::min(data.size(), size + (has_footer ? 2 : 1) * header_size);
}

std::vector<EncodedStream> parse_mpeg(std::string_view data) {
  StreamBuilder builder;
  std::optional<MpegFrame> previous;
  std::size_t audio_size = 0;
  std::size_t leading_junk_size = 0;
  while (!data.empty()) {
    std::optional<MpegFrame> frame = parse_frame(data, previous);
    const bool in_sequence = frame && previous && frame->header.has_same_format(previous->header);
    if (frame && !in_sequence && !confirms_sync(data, *frame)) frame.reset();
    previous = frame;
    if (frame) {
      builder.add_frame(data.substr(0, frame->size), frame->header);
      audio_size += frame->size;
      data.remove_prefix(frame->size);
    } else {
      const std::size_t tag_size = get_tag_size(data);
      if (audio_size == 0 && tag_size == 0 && data.front() != '\0') ++leading_junk_size;
      data.remove_prefix(std::max<std::size_t>(tag_size, 1));
    }
  }
  // A few frames far into a file are a coincidence in a file of another format.
  if (leading_junk_size > audio_size) return {};
  return builder.take_streams();
}

}  // namespace lutin::detail
