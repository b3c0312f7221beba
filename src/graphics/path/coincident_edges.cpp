#include "graphics/path/coincident_edges.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lutin::detail {
namespace {

/// The same for both directions of an edge. A collision only selects the slower rasterizer.
std::uint64_t hash_edge(Point from, Point to) {
  const auto first = std::bit_cast<std::uint64_t>(from);
  const auto second = std::bit_cast<std::uint64_t>(to);
  const std::uint64_t sum = (first + second) * 0x9e3779b97f4a7c15;
  return (sum ^ sum >> 32 ^ first ^ second) * 0xd6e8feb86659fd93;
}

/// Whether each of three sample vertices occurs twice, as in an outline that retraces itself.
bool has_repeated_samples(const Buffer<Point>& points) {
  return std::ranges::all_of(std::array{1, 2, 4}, [&](std::size_t fifths) {
    const auto to_bits = [](Point point) { return std::bit_cast<std::uint64_t>(point); };
    return std::ranges::count(points, to_bits(points[points.size() * fifths / 5]), to_bits) > 1;
  });
}

}  // namespace

void CoincidentEdgeFinder::add_interval(std::vector<Interval>& intervals, float position, float from, float to) {
  if (std::abs(to - from) >= 0.5F && position != static_cast<float>(static_cast<int>(position)))
    intervals.push_back({position, std::min(from, to), std::max(from, to)});
}

bool CoincidentEdgeFinder::has_overlap(std::vector<Interval>& intervals) {
  std::ranges::sort(intervals);
  const auto overlaps = [](const Interval& a, const Interval& b) {
    return a.position == b.position && b.start < a.end;
  };
  return std::ranges::adjacent_find(intervals, overlaps) != intervals.end();
}

bool CoincidentEdgeFinder::has_coincident_edges(const Polygons& polygons) {
  // Hashing would slow the commonest case by a fifth: the fill or stroke of one curve that crosses itself.
  constexpr std::size_t max_polygon_vertex_count = 16;
  if (polygons.ends.size() <= 2 && polygons.points.size() > max_polygon_vertex_count &&
      !has_repeated_samples(polygons.points)) {
    return false;
  }
  const int index_bits = static_cast<int>(std::bit_width(polygons.points.size())) + 2;
  hash_table_.assign(std::size_t{1} << index_bits, 0);
  const std::size_t index_mask = hash_table_.size() - 1;
  horizontal_.clear();
  vertical_.clear();
  // A slot holds 24 bits of the edge's hash, and in its low byte a nonzero tag of its polygon.
  std::uint32_t polygon_index = 0;
  std::size_t edge_count = 0;
  std::size_t duplicate_count = 0;
  bool has_shared_edge = false;
  polygons.for_each_edge([&](Point from, Point to) {
    if (edge_count++ == polygons.ends[polygon_index]) ++polygon_index;
    if (from.y == to.y) return add_interval(horizontal_, from.y, from.x, to.x);
    if (from.x == to.x) return add_interval(vertical_, from.x, from.y, to.y);
    const std::uint64_t hash = hash_edge(from, to);
    const std::uint32_t entry = static_cast<std::uint32_t>(hash >> 16) << 8 | (polygon_index % 128 + 1);
    std::size_t index = hash >> (64 - index_bits);
    for (; hash_table_[index] != 0; index = (index + 1) & index_mask) {
      if ((hash_table_[index] ^ entry) > 255) continue;
      ++duplicate_count;
      has_shared_edge |= hash_table_[index] != entry;
      break;
    }
    hash_table_[index] = entry;
  });
  // The outline of a stroke repeats a few of its own edges inside tight curves, where they cannot be seen.
  return has_shared_edge || duplicate_count * 8 >= edge_count || has_overlap(horizontal_) || has_overlap(vertical_);
}

}  // namespace lutin::detail
