#pragma once

#include <cstdint>
#include <string_view>

#include "game/formats/document.hpp"
#include "lutin/map.hpp"
#include "lutin/sheet.hpp"

namespace lutin::detail {

/// The maximum total cell count of the layers of one file.
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 28;
/// The maximum cell count of one layer or chunk, which is decoded into one buffer.
inline constexpr std::int64_t max_region_cells = std::int64_t{1} << 25;
inline constexpr int max_cell_side = 32767;

enum class Format : std::uint8_t { json_atlas, sparrow, tiled_map, tiled_tileset, ldtk };

/// Throws Error if `document` has no supported format.
[[nodiscard]] Format detect_format(const Document& document);
[[nodiscard]] inline bool is_sheet(Format format) { return format == Format::json_atlas || format == Format::sparrow; }

[[nodiscard]] Sheet read_animation(std::span<const std::byte> bytes, std::string_view name);
[[nodiscard]] Sheet read_sheet(const Document& document);
[[nodiscard]] World read_world(const Document& document);

/// Converts the properties that collision reads, "one_way" and "solid", to booleans if they are "true", "false", 1 or
/// 0. Throws Error at `owner` for other values, which would otherwise throw at the first contact.
void normalize_collision_flags(Property& properties, const Node& owner);

[[nodiscard]] SheetData read_json_atlas(const Document& document);
[[nodiscard]] SheetData read_sparrow(const Document& document);
[[nodiscard]] Map read_tiled_map(const Document& document);
[[nodiscard]] World read_ldtk(const Document& document);

}  // namespace lutin::detail
