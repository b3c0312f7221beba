#include "graphics/path/scanline.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

namespace lutin::detail {
namespace {

/// Calls `visit(first_index + i)` for each bit i of `word`, and clears it.
void drain_bits(std::uint64_t& word, std::size_t first_index, const auto& visit) {
  for (; word != 0; word &= word - 1) visit(first_index + std::countr_zero(word));
}

int to_fixed_point(float coordinate, int low, int high) {
  return std::clamp(static_cast<int>(std::lrint(coordinate * subpixel_count)) - low * subpixel_count, 0,
                    (high - low) * subpixel_count);
}

}  // namespace

void ScanlineRasterizer::start(const Polygons& polygons, FillRule rule, const IntRect& clip_bounds) {
  rule_ = rule;
  y_ = 0;
  pending_edges_.clear();
  horizontal_edge_ys_.clear();
  active_edges_.clear();
  std::int64_t total_height = 0;
  polygons.for_each_edge([&](Point from, Point to) {
    const int direction = to.y > from.y ? 1 : -1;
    if (direction < 0) std::swap(from, to);
    const int top = to_fixed_point(from.y, clip_bounds.top, clip_bounds.bottom);
    const int bottom = to_fixed_point(to.y, clip_bounds.top, clip_bounds.bottom);
    if (top == bottom) return horizontal_edge_ys_.push_back(top);
    const double top_x = to_fixed_point(from.x, clip_bounds.left, clip_bounds.right);
    const double slope = (to_fixed_point(to.x, clip_bounds.left, clip_bounds.right) - top_x) / (bottom - top);
    pending_edges_.push_back({.top = top, .bottom = bottom, .direction = direction, .top_x = top_x, .slope = slope});
    total_height += bottom - top;
  });
  std::ranges::sort(pending_edges_, std::greater(), &Edge::top);
  std::ranges::sort(horizontal_edge_ys_, std::greater());

  // A shape with this many crossings has several edges in most pixels, so their sampling errors average out.
  constexpr std::int64_t max_crossing_count = 1 << 24;
  max_strip_height_ = subpixel_count / 16;
  while (total_height / max_strip_height_ > max_crossing_count && max_strip_height_ < subpixel_count / 2)
    max_strip_height_ *= 2;

  winding_deltas_.resize(static_cast<std::size_t>(clip_bounds.width()) * subpixel_count + 1);
  used_buckets_.resize(winding_deltas_.size() / 64 + 1);
  used_words_.resize(used_buckets_.size() / 64 + 1);
  row_.resize(clip_bounds.width() + 2);
}

std::span<const int> ScanlineRasterizer::scan_row() {
  std::ranges::fill(row_, 0);
  for (const int row_bottom = y_ + subpixel_count; y_ < row_bottom;) {
    const int strip_bottom = begin_strip(row_bottom);
    add_crossings(strip_bottom);
    add_spans(strip_bottom - y_);
    y_ = strip_bottom;
  }
  for (int area = 0; int& value : row_) {
    area += value;
    value = (area + subpixel_count / 2) / subpixel_count;
  }
  return std::span(row_).first(row_.size() - 2);
}

int ScanlineRasterizer::begin_strip(int row_bottom) {
  while (!horizontal_edge_ys_.empty() && horizontal_edge_ys_.back() <= y_) horizontal_edge_ys_.pop_back();
  const int limit = horizontal_edge_ys_.empty() ? row_bottom : std::min(row_bottom, horizontal_edge_ys_.back());
  const int sampled_bottom = std::min(limit, (y_ / max_strip_height_ + 1) * max_strip_height_);
  std::erase_if(active_edges_, [this](const Edge& edge) { return edge.bottom <= y_; });
  for (; !pending_edges_.empty() && pending_edges_.back().top < sampled_bottom; pending_edges_.pop_back())
    active_edges_.push_back(pending_edges_.back());
  if (std::ranges::any_of(active_edges_, [](const Edge& edge) { return edge.slope != 0; })) return sampled_bottom;
  // Between vertical edges the spans are constant, until another edge starts.
  return pending_edges_.empty() ? limit : std::min(limit, pending_edges_.back().top);
}

void ScanlineRasterizer::add_crossings(int strip_bottom) {
  const double y = (y_ + strip_bottom) / 2.0;
  for (const Edge& edge : active_edges_) {
    if (y < edge.top || y >= edge.bottom) continue;
    const auto x = static_cast<std::size_t>(std::lrint(edge.top_x + (y - edge.top) * edge.slope));
    winding_deltas_[x] += edge.direction;
    used_buckets_[x / 64] |= std::uint64_t{1} << x % 64;
    used_words_[x / 4096] |= std::uint64_t{1} << x / 64 % 64;
  }
}

void ScanlineRasterizer::add_spans(int strip_height) {
  const int rule_mask = rule_ == FillRule::evenodd ? 1 : ~0;
  int winding = 0;
  const auto cross_bucket = [&](std::size_t x) {
    const int was_inside = (winding & rule_mask) != 0 ? 1 : 0;
    winding += std::exchange(winding_deltas_[x], 0);
    const int height = (((winding & rule_mask) != 0 ? 1 : 0) - was_inside) * strip_height;
    const auto fraction = static_cast<int>(x % subpixel_count);
    row_[x / subpixel_count] += height * (subpixel_count - fraction);
    row_[x / subpixel_count + 1] += height * fraction;
  };
  for (std::size_t index = 0; index < used_words_.size(); ++index) {
    drain_bits(used_words_[index], index * 64,
               [&](std::size_t word) { drain_bits(used_buckets_[word], word * 64, cross_bucket); });
  }
}

}  // namespace lutin::detail
