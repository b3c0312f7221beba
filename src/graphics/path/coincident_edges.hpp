#pragma once

#include <cstdint>
#include <vector>

#include "graphics/path/polygons.hpp"

namespace lutin::detail {

/// Finds edges that lie on each other, along which the winding number steps by 2 or more inside one pixel.
class CoincidentEdgeFinder {
 public:
  /// Whether two edges have the same end points, or are axis-aligned and overlap off the pixel grid.
  [[nodiscard]] bool has_coincident_edges(const Polygons& polygons);

 private:
  /// An axis-aligned edge, at `position` on the other axis.
  struct Interval {
    float position;
    float start;
    float end;

    friend auto operator<=>(const Interval&, const Interval&) = default;
  };

  static void add_interval(std::vector<Interval>& intervals, float position, float from, float to);
  [[nodiscard]] static bool has_overlap(std::vector<Interval>& intervals);

  std::vector<std::uint32_t> hash_table_;  ///< Open addressing. 0 is an empty slot.
  std::vector<Interval> horizontal_;
  std::vector<Interval> vertical_;
};

}  // namespace lutin::detail
