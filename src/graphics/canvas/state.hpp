#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "graphics/canvas/filter.hpp"
#include "graphics/canvas/pool.hpp"
#include "graphics/display_list/list.hpp"
#include "graphics/text/style.hpp"
#include "lutin/canvas.hpp"

namespace lutin::detail {

struct GradientData {
  Source kind = Source::linear;
  Shader shader;  ///< From user space.
  std::pmr::vector<Stop> stops{get_memory_pool()};
  bool degenerate = false;  ///< If true, the gradient paints nothing.
};

struct PatternData {
  Image image;
  Repetition repetition = Repetition::repeat;
  Transform transform;
};

/// A fill or stroke style. `color` applies only if `gradient` and `pattern` are null.
struct Style {
  Color color = {0, 0, 0};
  std::shared_ptr<GradientData> gradient;
  std::shared_ptr<PatternData> pattern;

  [[nodiscard]] bool is_color() const { return !gradient && !pattern; }
};

/// The state that `save` stores, except the transform, which changes far more often. Copying it allocates nothing.
struct State {
  Style fill;
  Style stroke;
  double alpha = 1;
  std::uint32_t opacity = 255;  ///< `alpha` in [0, 255].
  Composite operation = Composite::source_over;
  bool smoothing = true;
  SmoothingQuality smoothing_quality = SmoothingQuality::low;
  std::size_t clip_depth = 0;

  Pen pen;       ///< Without its dashes and transform.
  Slice dashes;  ///< A range of the painter's dash stack.

  Color shadow_color;
  double shadow_blur = 0;
  Vec2 shadow_offset;
  std::shared_ptr<const Filter> filter;
  Effect effect;

  TextStyle text;

  [[nodiscard]] bool casts_shadow() const { return shadow_color.a > 0 && (shadow_blur > 0 || shadow_offset != Vec2()); }
};

}  // namespace lutin::detail
