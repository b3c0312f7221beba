#include "graphics/gl/shader_defines.hpp"

#include <fmt/core.h>

#include <utility>

#include "graphics/display_list/list.hpp"
#include "graphics/gl/image_cache.hpp"

namespace lutin::detail::gl {
namespace {

constexpr std::uint32_t brush_primitive_mask = (1U << brush_source_shift) - 1;
constexpr std::uint32_t brush_source_mask = (1U << (brush_storage_shift - brush_source_shift)) - 1;
constexpr std::uint32_t brush_storage_mask = (1U << (brush_smooth_shift - brush_storage_shift)) - 1;

static_assert(primitive_type_count - 1 <= brush_primitive_mask);
static_assert(std::to_underlying(Source::conic) <= brush_source_mask);
static_assert(std::to_underlying(TextureStorage::tiles) <= brush_storage_mask);

}  // namespace

std::string get_shader_defines() {
  std::string defines;
  const auto add_define = [&](const char* name, auto value) {
    defines += fmt::format("#define {} {}u\n", name, static_cast<std::uint32_t>(value));
  };
  add_define("PRIMITIVE_BOX", PrimitiveType::box);
  add_define("PRIMITIVE_DISC", PrimitiveType::disc);
  add_define("PRIMITIVE_SHAPE", PrimitiveType::shape);
  add_define("PRIMITIVE_TRIANGLE", PrimitiveType::triangle);
  add_define("SOURCE_COLOR", Source::color);
  add_define("SOURCE_IMAGE", Source::image);
  add_define("SOURCE_PATTERN", Source::pattern);
  add_define("SOURCE_LINEAR", Source::linear);
  add_define("SOURCE_RADIAL", Source::radial);
  add_define("STORAGE_ATLAS", TextureStorage::atlas);
  add_define("STORAGE_IMAGE", TextureStorage::image);
  add_define("STORAGE_TILES", TextureStorage::tiles);
  add_define("BLEND_MULTIPLY", Composite::multiply);
  add_define("BLEND_OVERLAY", Composite::overlay);
  add_define("BLEND_DARKEN", Composite::darken);
  add_define("BLEND_LIGHTEN", Composite::lighten);
  add_define("BLEND_COLOR_DODGE", Composite::color_dodge);
  add_define("BLEND_COLOR_BURN", Composite::color_burn);
  add_define("BLEND_HARD_LIGHT", Composite::hard_light);
  add_define("BLEND_SOFT_LIGHT", Composite::soft_light);
  add_define("BLEND_DIFFERENCE", Composite::difference);
  add_define("BLEND_EXCLUSION", Composite::exclusion);
  add_define("BLEND_HUE", Composite::hue);
  add_define("BLEND_SATURATION", Composite::saturation);
  add_define("BLEND_COLOR", Composite::color);
  add_define("BRUSH_PRIMITIVE_MASK", brush_primitive_mask);
  add_define("BRUSH_SOURCE_SHIFT", brush_source_shift);
  add_define("BRUSH_SOURCE_MASK", brush_source_mask);
  add_define("BRUSH_STORAGE_SHIFT", brush_storage_shift);
  add_define("BRUSH_STORAGE_MASK", brush_storage_mask);
  add_define("BRUSH_SMOOTH_FLAG", brush_smooth_flag);
  add_define("BRUSH_ANTIALIASED_FLAG", brush_antialiased_flag);
  add_define("BRUSH_TILE_COLUMNS_SHIFT", brush_tile_columns_shift);
  return defines;
}

}  // namespace lutin::detail::gl
