// Ogg demultiplexing, as in RFC 3533. A file is a chain of links, and each link multiplexes logical streams whose first
// pages all come first. The result has the first audio stream of each link.

#include <algorithm>

#include "lutin/error.hpp"
#include "system/audio/bytes.hpp"
#include "system/audio/container.hpp"

namespace lutin::detail {
namespace {

constexpr std::string_view vorbis_signature = "\x01vorbis";
constexpr std::string_view opus_signature = "OpusHead";
constexpr std::string_view flac_signature = "\177FLAC";

struct OggPage {
  std::string_view bytes;
  std::string_view body;

  [[nodiscard]] bool begins_stream() const { return (read_byte(bytes, 5) & 2) != 0; }
  /// Negative if no packet ends on this page.
  [[nodiscard]] std::int64_t get_granule() const { return static_cast<std::int64_t>(read_little_endian(bytes, 6, 8)); }
  [[nodiscard]] std::uint64_t get_serial() const { return read_little_endian(bytes, 14, 4); }
};

/// Removes the next complete page, and any other bytes before it, from the front of `data`.
std::optional<OggPage> take_page(std::string_view& data) {
  constexpr std::size_t fixed_header_size = 27;
  data = slice(data, data.find(std::string_view("OggS\0", 5)));
  const std::size_t segment_count = read_byte(data, fixed_header_size - 1);
  const std::size_t header_size = fixed_header_size + segment_count;
  std::size_t size = header_size;
  for (std::size_t i = 0; i < segment_count; ++i) size += read_byte(data, fixed_header_size + i);
  if (size > data.size()) return std::nullopt;
  const OggPage page{.bytes = data.substr(0, size), .body = data.substr(header_size, size - header_size)};
  data.remove_prefix(size);
  return page;
}

using LogicalStream = std::vector<OggPage>;

std::vector<LogicalStream> find_audio_streams(std::string_view data) {
  std::vector<LogicalStream> streams;
  bool in_first_pages = false;
  bool link_has_audio = false;
  while (const std::optional<OggPage> page = take_page(data)) {
    if (page->begins_stream() && !in_first_pages) link_has_audio = false;
    in_first_pages = page->begins_stream();
    if (link_has_audio) {
      if (page->get_serial() == streams.back().front().get_serial()) streams.back().push_back(*page);
    } else if (page->begins_stream() &&
               (page->body.starts_with(vorbis_signature) || page->body.starts_with(opus_signature) ||
                page->body.starts_with(flac_signature))) {
      streams.push_back({*page});
      link_has_audio = true;
    }
  }
  return streams;
}

std::string concatenate(std::span<const OggPage> pages, std::string_view OggPage::* part) {
  std::string joined;
  for (const OggPage& page : pages) joined += page.*part;
  return joined;
}

SoundFile parse_link(const LogicalStream& pages) {
  const std::string_view header = pages.front().body;
  std::int64_t last_granule = 0;
  for (const OggPage& page : pages) last_granule = std::max(last_granule, page.get_granule());

  SoundFile link;
  std::uint64_t rate = 0;
  std::uint64_t pre_skip = 0;
  if (header.starts_with(flac_signature)) {
    // After a prefix of 9 bytes, the packets are a native FLAC stream, which is the form that libsndfile reads.
    link = parse_flac(slice(concatenate(pages, &OggPage::body), 9));
    rate = read_big_endian(header, 27, 3) >> 4;
  } else {
    // Opus counts granules at 48 kHz, whatever the rate of its input was.
    const bool is_opus = header.starts_with(opus_signature);
    rate = is_opus ? 48000 : read_little_endian(header, 12, 4);
    pre_skip = is_opus ? read_little_endian(header, 10, 2) : 0;
    // The comment packet starts the second page, with a signature as long as the first packet's.
    const auto first_audio_page = std::ranges::find_if(pages.begin() + 1, pages.end(),
                                                       [](const OggPage& page) { return page.get_granule() > 0; });
    const auto header_end = first_audio_page == pages.end() ? pages.end() : first_audio_page + 1;
    const std::string packets = concatenate({pages.begin() + 1, header_end}, &OggPage::body);
    link.loop = parse_loop_comments(slice(packets, (is_opus ? opus_signature : vorbis_signature).size()),
                                    static_cast<double>(rate));
    link.streams.push_back({.data = concatenate(pages, &OggPage::bytes)});
  }
  if (rate > 0) {
    const double frame_count = static_cast<double>(last_granule) - static_cast<double>(pre_skip);
    link.streams[0].duration = std::max(frame_count, 0.0) / static_cast<double>(rate);
  }
  return link;
}

}  // namespace

SoundFile parse_ogg(std::string_view data) {
  SoundFile file;
  for (const LogicalStream& pages : find_audio_streams(data)) {
    SoundFile link = parse_link(pages);
    if (file.streams.empty()) file.loop = link.loop;
    file.streams.push_back(std::move(link.streams[0]));
  }
  if (file.streams.empty()) throw Error("the Ogg file has no complete Vorbis, Opus or FLAC stream");
  return file;
}

}  // namespace lutin::detail
