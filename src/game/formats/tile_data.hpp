#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "game/formats/document.hpp"

namespace lutin::detail {

/// The encoding and compression of a layer's tile data. Either may be absent.
struct TileEncoding {
  Node encoding;
  Node compression;
};

/// Decodes `data`. Throws Error unless it contains exactly `count` gids.
[[nodiscard]] std::vector<std::uint32_t> read_gids(const Node& data, const TileEncoding& tile_encoding,
                                                   std::size_t count);
[[nodiscard]] std::vector<std::uint8_t> read_base64(const Node& data);

}  // namespace lutin::detail
