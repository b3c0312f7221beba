// Sweep and prune along x, within horizontal bands. A band is twice as tall as the mean box, so a box is in at most 2.5
// bands on average, for any mix of sizes. Within a band, boxes are sorted by their left side, and each is compared with
// those that start before it ends. Bands are hashed to a fixed number of buckets, so a distant outlier adds no cost. A
// pair that shares several buckets is reported by the bucket that contains the top of the intersection.
//
// Boxes of very different sizes, or dense clusters, make the sweep compare many boxes that do not overlap. Those
// comparisons are counted, and past a budget an AABB tree answers instead. Its results are sorted into the order of
// the sweep, so the choice is not observable.

#include "lutin/broad_phase.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

namespace lutin {
namespace {

/// The number of comparisons that cost about as much as a query of the tree, and as sorting one of its results.
constexpr std::int64_t comparisons_per_query = 128;
constexpr std::int64_t comparisons_per_result = 16;

float to_sort_key(double x) { return static_cast<float>(std::clamp(x, -1e38, 1e38)); }

/// Maps `x` to an unsigned integer with the same order, for the radix sort.
std::uint32_t to_ordered_bits(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(x);
  return (bits >> 31) != 0 ? ~bits : bits | 1U << 31;
}

bool is_valid_box(const Rect& box) {
  return std::isfinite(box.right() + box.bottom()) && box.width >= 0 && box.height >= 0;
}

/// Whether the interiors of `a` and `b` intersect.
bool has_overlap(const detail::Aabb& a, const detail::Aabb& b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/// A stable LSD radix sort of `items` by their upper 32 bits. `scratch` has the size of `items`.
template <int digit_bits>
void radix_sort(std::vector<std::uint64_t>& items, std::vector<std::uint64_t>& scratch) {
  constexpr int pass_count = (32 + digit_bits - 1) / digit_bits;
  const auto get_digit = [](std::uint64_t item, int pass) {
    return item >> (32 + pass * digit_bits) & ((1 << digit_bits) - 1);
  };
  std::array<std::array<std::uint32_t, 1 << digit_bits>, pass_count> offsets{};
  for (const std::uint64_t item : items) {
#pragma GCC unroll 4
    for (int pass = 0; pass < pass_count; ++pass) ++offsets[pass][get_digit(item, pass)];
  }
  for (int pass = 0; pass < pass_count; ++pass) {
    std::exclusive_scan(offsets[pass].begin(), offsets[pass].end(), offsets[pass].begin(), 0U);
    for (const std::uint64_t item : items) scratch[offsets[pass][get_digit(item, pass)]++] = item;
    items.swap(scratch);
  }
}

}  // namespace

std::int64_t BroadPhase::get_band(double y) const {
  return static_cast<std::int64_t>(std::clamp((y - min_y_) * bands_per_pixel_, -0x1p60, 0x1p60));
}

template <class Visit>
void BroadPhase::for_each_bucket(double top, double bottom, Visit visit) const {
  const std::int64_t first = get_band(top);
  const std::int64_t last = std::min<std::int64_t>(get_band(bottom), first + std::ssize(max_widths_) - 1);
  for (std::int64_t band = first; band <= last; ++band) visit(get_bucket(band));
}

void BroadPhase::sort_by_left() {
  sort_scratch_.resize(sort_keys_.size());
  // Wider digits need fewer passes but larger histograms, which are faster only for many boxes.
  if (sort_keys_.size() < 4096) {
    radix_sort<8>(sort_keys_, sort_scratch_);
  } else {
    radix_sort<11>(sort_keys_, sort_scratch_);
  }
}

void BroadPhase::set(std::span<const Rect> boxes) {
  sort_keys_.clear();
  tree_entries_.clear();
  excess_comparisons_ = 0;
  double total_height = 0;
  double top = std::numeric_limits<double>::max();
  double bottom = -top;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Rect& box = boxes[i];
    if (!is_valid_box(box)) continue;
    sort_keys_.push_back(std::uint64_t{to_ordered_bits(to_sort_key(box.x))} << 32 | i);
    total_height += box.height;
    top = std::min(top, box.y);
    bottom = std::max(bottom, box.bottom());
  }
  sort_by_left();

  const auto box_count = static_cast<double>(sort_keys_.size());
  min_y_ = sort_keys_.empty() ? 0 : top;
  bands_per_pixel_ = total_height > 0 ? std::clamp(box_count / (2 * total_height), 1e-30, 1e30) : 1;
  const double band_count = sort_keys_.empty() ? 1 : std::min((bottom - top) * bands_per_pixel_ + 1, box_count);
  max_widths_.assign(std::bit_ceil(static_cast<std::size_t>(band_count)), 0);

  bucket_starts_.assign(max_widths_.size() + 2, 0);
  for (const Rect& box : boxes) {
    if (is_valid_box(box))
      for_each_bucket(box.y, box.bottom(), [&](std::size_t bucket) { ++bucket_starts_[bucket + 2]; });
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  entries_.resize(bucket_starts_.back());
  for (const std::uint64_t item : sort_keys_) {
    const auto index = static_cast<std::uint32_t>(item);
    const Rect& box = boxes[index];
    for_each_bucket(box.y, box.bottom(), [&](std::size_t bucket) {
      entries_[bucket_starts_[bucket + 1]++] = {
          .bounds = detail::Aabb::from_rect(box), .key = to_sort_key(box.x), .index = index};
      max_widths_[bucket] = std::max(max_widths_[bucket], box.width);
    });
  }
}

void BroadPhase::build_tree() {
  if (!tree_entries_.empty()) return;
  for (std::size_t bucket = 0; bucket < max_widths_.size(); ++bucket) {
    for (std::size_t index = bucket_starts_[bucket]; index < bucket_starts_[bucket + 1]; ++index) {
      if (get_bucket(get_band(entries_[index].bounds.top)) == bucket) tree_entries_.push_back(entries_[index]);
    }
  }
  std::ranges::sort(tree_entries_, {}, [](const Entry& box) { return std::pair(to_ordered_bits(box.key), box.index); });
  tree_.build(tree_entries_.size(), [this](std::size_t index) { return tree_entries_[index].bounds; });
}

void BroadPhase::query_tree(const detail::Aabb& area, std::vector<std::uint32_t>& indices) const {
  indices.clear();
  tree_.query([&](const detail::Aabb& box) { return has_overlap(box, area); },
              [&](std::uint32_t index) { indices.push_back(index); });
}

void BroadPhase::find_pairs_in_tree() {
  build_tree();
  pairs_.clear();
  for (std::uint32_t first = 0; first < tree_entries_.size(); ++first) {
    query_tree(tree_entries_[first].bounds, neighbors_);
    for (const std::uint32_t second : neighbors_) {
      if (first < second) pairs_.push_back({first, second});
    }
  }
  std::ranges::sort(pairs_, {}, [this](Pair pair) {
    const double top = std::max(tree_entries_[pair.first].bounds.top, tree_entries_[pair.second].bounds.top);
    return std::tuple(get_bucket(get_band(top)), pair.first, pair.second);
  });
  for (Pair& pair : pairs_) {
    const auto [low, high] = std::minmax(tree_entries_[pair.first].index, tree_entries_[pair.second].index);
    pair = {low, high};
  }
}

void BroadPhase::find_overlapping_in_tree(const Rect& area) {
  build_tree();
  query_tree(detail::Aabb::from_rect(area), query_results_);
  const std::int64_t first_band = get_band(area.y);
  std::ranges::sort(query_results_, {}, [&](std::uint32_t index) {
    return std::pair(get_bucket(get_band(std::max(tree_entries_[index].bounds.top, area.y)) - first_band), index);
  });
  for (std::uint32_t& index : query_results_) index = tree_entries_[index].index;
}

std::span<const BroadPhase::Pair> BroadPhase::pairs() {
  if (!sweep_pairs()) find_pairs_in_tree();
  return pairs_;
}

bool BroadPhase::sweep_pairs() {
  pairs_.clear();
  std::int64_t comparison_budget = comparisons_per_query * std::ssize(sort_keys_);
  for (std::size_t bucket = 0; bucket < max_widths_.size(); ++bucket) {
    const Entry* const end = entries_.data() + bucket_starts_[bucket + 1];
    for (const Entry* a = entries_.data() + bucket_starts_[bucket]; a != end; ++a) {
      const float max_key = to_sort_key(a->bounds.right);
      const Entry* b = a + 1;
      for (; b != end && b->key <= max_key; ++b) {
        if (std::min(a->bounds.bottom - b->bounds.top, b->bounds.bottom - a->bounds.top) <= 0 ||
            b->bounds.left >= a->bounds.right || a->bounds.left >= b->bounds.right)
          continue;
        if (get_bucket(get_band(std::max(a->bounds.top, b->bounds.top))) != bucket) continue;
        pairs_.push_back({std::min(a->index, b->index), std::max(a->index, b->index)});
      }
      comparison_budget -= b - a;
      if (comparison_budget + comparisons_per_result * std::ssize(pairs_) < 0) return false;
    }
  }
  return true;
}

std::span<const std::uint32_t> BroadPhase::overlapping(const Rect& area) {
  query_results_.clear();
  if (!is_valid_box(area)) return query_results_;
  if (excess_comparisons_ > comparisons_per_query * std::ssize(sort_keys_)) {
    find_overlapping_in_tree(area);
    return query_results_;
  }
  const detail::Aabb area_bounds = detail::Aabb::from_rect(area);
  std::int64_t comparison_count = 0;
  for_each_bucket(area.y, area.bottom(), [&](std::size_t bucket) {
    const Entry* const begin = entries_.data() + bucket_starts_[bucket];
    const Entry* const end = entries_.data() + bucket_starts_[bucket + 1];
    const float max_key = to_sort_key(area.right());
    const Entry* box = std::ranges::lower_bound(begin, end, to_sort_key(area.x - max_widths_[bucket]), {}, &Entry::key);
    const Entry* const first = box;
    for (; box != end && box->key <= max_key; ++box) {
      if (!has_overlap(box->bounds, area_bounds)) continue;
      if (get_bucket(get_band(std::max(box->bounds.top, area.y))) == bucket) query_results_.push_back(box->index);
    }
    comparison_count += box - first + 1;
  });
  excess_comparisons_ += std::max<std::int64_t>(
      comparison_count - comparisons_per_query - comparisons_per_result * std::ssize(query_results_), 0);
  return query_results_;
}

}  // namespace lutin
