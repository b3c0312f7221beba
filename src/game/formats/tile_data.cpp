#include "game/formats/tile_data.hpp"

#include <fmt/core.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <new>

#include "core/css.hpp"

namespace lutin::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "Gids are copied as Tiled stores them.");

using Gids = std::vector<std::uint32_t>;

[[noreturn]] void fail_tile_count(const Node& data, std::size_t actual_count, std::size_t count) {
  data.fail(fmt::format("there are {} tiles for {} cells",
                        actual_count > count ? "too many" : std::to_string(actual_count), count));
}

Gids decode_csv(const Node& data, std::size_t count) {
  const std::string_view text = data.text();
  const char* const end = text.data() + text.size();
  Gids gids;
  gids.reserve(std::min(count, text.size() / 2 + 1));
  for (const char* position = text.data(); position != end;) {
    if (is_css_space(*position) || *position == ',') {
      ++position;
      continue;
    }
    std::int64_t gid = 0;
    const auto [next, error] = std::from_chars(position, end, gid);
    if (error != std::errc() || gid < -(std::int64_t{1} << 31) || gid >= std::int64_t{1} << 32) {
      const std::string_view rest(position, end);
      data.fail(fmt::format("tile {} is \"{:.20}\", which is not a gid", gids.size(),
                            rest.substr(0, rest.find_first_of(",\r\n"))));
    }
    gids.push_back(static_cast<std::uint32_t>(gid));
    position = next;
  }
  return gids;
}

/// Each decompressor returns the decompressed size, or more than `output.size()` if the output does not fit.
std::size_t decompress_zlib(const Node& data, std::span<const std::uint8_t> input, std::span<std::byte> output) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{.next_in = input.data(),
                  .avail_in = static_cast<uInt>(input.size()),
                  .next_out = reinterpret_cast<Bytef*>(output.data()),
                  .avail_out = static_cast<uInt>(output.size())};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return stream.total_out;
  if (status == Z_BUF_ERROR && stream.avail_in > 0) return output.size() + 1;
  data.fail("the compressed tiles are corrupt or cut short");
}

std::size_t decompress_zstd(const Node& data, std::span<const std::uint8_t> input, std::span<std::byte> output) {
  const std::size_t size = ZSTD_decompress(output.data(), output.size(), input.data(), input.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return output.size() + 1;
  if (ZSTD_isError(size) != 0) data.fail("the compressed tiles are corrupt or cut short");
  return size;
}

Gids decode_base64_gids(const Node& data, const Node& compression, std::size_t count) {
  const std::vector<std::uint8_t> stored = read_base64(data);
  const std::string method = compression.string();
  if (!method.empty() && method != "zlib" && method != "gzip" && method != "zstd") {
    compression.fail(fmt::format("the compression \"{}\" is not zlib, gzip or zstd", method));
  }
  const auto check_size = [&](std::size_t size) {
    const std::size_t expected_size = count * sizeof(std::uint32_t);
    if (size != expected_size)
      fail_tile_count(data, size > expected_size ? count + 1 : size / sizeof(std::uint32_t), count);
  };
  if (method.empty()) check_size(stored.size());
  Gids gids(count);
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(gids));
  if (method.empty()) {
    std::memcpy(bytes.data(), stored.data(), bytes.size());
  } else {
    check_size(method == "zstd" ? decompress_zstd(data, stored, bytes) : decompress_zlib(data, stored, bytes));
  }
  return gids;
}

Gids decode_gids(const Node& data, const TileEncoding& tile_encoding, std::size_t count) {
  const std::string encoding = tile_encoding.encoding.string();
  if (data.kind() == NodeKind::array) return {data.packed_values().begin(), data.packed_values().end()};
  if (encoding == "base64") return decode_base64_gids(data, tile_encoding.compression, count);
  if (encoding == "csv") return decode_csv(data, count);
  if (!encoding.empty()) tile_encoding.encoding.fail(fmt::format("the encoding \"{}\" is not csv or base64", encoding));
  Gids gids;
  for (const Node tile : data.children("tile")) gids.push_back(tile["gid"] ? tile["gid"].uint32() : 0);
  return gids;
}

}  // namespace

std::vector<std::uint8_t> read_base64(const Node& data) {
  static constexpr auto digits = [] {
    std::array<std::int8_t, 256> table{};
    table.fill(-1);
    for (std::int8_t value = 0;
         const char digit : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
      table[static_cast<std::uint8_t>(digit)] = value++;
    }
    return table;
  }();
  std::vector<std::uint8_t> bytes;
  bytes.reserve(data.text().size() / 4 * 3);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char character : data.text()) {
    const std::int8_t digit = digits[static_cast<std::uint8_t>(character)];
    if (digit < 0) {
      if (character != '=' && !is_css_space(character)) data.fail("the data is not base64");
      continue;
    }
    bits = bits << 6 | static_cast<std::uint8_t>(digit);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> bit_count));
  }
  return bytes;
}

Gids read_gids(const Node& data, const TileEncoding& tile_encoding, std::size_t count) {
  if (count == 0) return {};
  Gids gids = decode_gids(data, tile_encoding, count);
  if (gids.size() != count) fail_tile_count(data, gids.size(), count);
  return gids;
}

}  // namespace lutin::detail
