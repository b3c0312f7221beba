#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "graphics/canvas/pool.hpp"
#include "graphics/display_list/surface.hpp"
#include "lutin/color.hpp"
#include "lutin/geometry.hpp"

namespace lutin::detail {

struct Blur {
  double deviation = 0;
};

struct Shadow {
  Vec2 offset;
  double deviation = 0;
  Color color;
};

using FilterStep = std::variant<ColorMatrix, Blur, Shadow>;

struct Filter {
  std::pmr::string css{get_memory_pool()};
  std::pmr::vector<FilterStep> steps{get_memory_pool()};
};

/// Returns no steps for "none", and nullopt if `css` is invalid. `em` is the font size in pixels.
[[nodiscard]] std::optional<Filter> parse_filter(std::string_view css, double em);

}  // namespace lutin::detail
