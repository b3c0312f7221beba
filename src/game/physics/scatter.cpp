// `place` samples random positions, and falls back on a search of all gaps. A box that fits anywhere can slide up until
// it touches the top of the area or another box, so the search needs only those rows. Their gaps are kept between
// searches, and each new box is subtracted from them.
//
// Replays depend on the sequence of random numbers that this consumes: one for each gap, in the order of `pick_gap`.

#include "lutin/scatter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "lutin/error.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

namespace lutin {
namespace {

/// The number of boxes in the smallest tree. Fewer are tested one by one.
constexpr std::size_t block_size = 32;
constexpr std::size_t min_attempt_count = 32;
/// A search is linear in the number of boxes. Once the squares of that number, summed over the searches, exceed this,
/// `place` first tries the cached gaps and a linear number of samples, which makes searches rare.
constexpr double max_search_cost = 0x1p30;
/// With more new boxes than this, rebuilding the rows is faster than updating them.
constexpr std::size_t max_incremental_box_count = 128;

/// A total order, so that every standard library gives the same result.
std::array<double, 4> get_sort_key(const Rect& box) { return {box.x, box.y, box.width, box.height}; }

}  // namespace

Scatter::Scatter(const Rect& area, double grid) : area_(area), grid_(grid) {
  if (!(grid > 0) || !std::isfinite(grid))
    throw Error(fmt::format("Scatter: grid must be finite and > 0, got {}", grid));
}

// The trees form a binary counter: tree n is in use if bit n of the number of whole blocks is set.
void Scatter::keep_clear(const Rect& box) {
  if (std::isnan(box.right()) || std::isnan(box.bottom())) return;
  occupied_.push_back(box);
  if (occupied_.size() % block_size != 0) return;
  const auto level = static_cast<std::size_t>(std::countr_zero(occupied_.size() / block_size));
  if (trees_.size() <= level) trees_.resize(level + 1);
  const std::span<const Rect> boxes = std::span(occupied_).last(block_size << level);
  trees_[level].build(boxes.size(), [&](std::size_t index) { return detail::Aabb::from_rect(boxes[index]); });
}

void Scatter::keep_clear(std::span<const Rect> boxes) {
  for (const Rect& box : boxes) keep_clear(box);
}

void Scatter::clear() {
  occupied_.clear();
  sorted_occupied_.clear();
  rows_.clear();
  search_cost_ = 0;
  rejected_size_.reset();
}

Rect Scatter::get_box(double column, double line, Vec2 size) const {
  return {area_.position() + Vec2(column, line) * grid_, size};
}

Vec2 Scatter::get_last_cell(Vec2 size) const {
  return {std::floor((area_.width - size.x) / grid_), std::floor((area_.height - size.y) / grid_)};
}

double Scatter::get_line_below(const Rect& box) const { return std::ceil((box.bottom() - area_.y) / grid_); }

bool Scatter::is_free(const Rect& box) const {
  bool has_overlap = false;
  std::size_t first = 0;
  for (std::size_t level = trees_.size(); level-- > 0 && !has_overlap;) {
    if ((occupied_.size() & block_size << level) == 0) continue;
    trees_[level].query_area(detail::Aabb::from_rect(box),
                             [&](std::size_t index) { has_overlap |= overlaps(box, occupied_[first + index]); });
    first += block_size << level;
  }
  return !has_overlap && std::ranges::none_of(std::span(occupied_).subspan(first),
                                              [&](const Rect& other) { return overlaps(box, other); });
}

std::optional<Rect> Scatter::sample_position(Random& random, Vec2 size, std::size_t attempt_count) const {
  const Rect cells({}, get_last_cell(size) + Vec2(1, 1));
  for (std::size_t attempt = 0; attempt < attempt_count; ++attempt) {
    const Vec2 cell = random.point_in(cells);
    const Rect box = get_box(std::floor(cell.x), std::floor(cell.y), size);
    if (is_free(box)) return box;
  }
  return std::nullopt;
}

std::optional<Rect> Scatter::place(Random& random, Vec2 size) {
  const Vec2 last_cell = get_last_cell(size);
  if (!(last_cell.x >= 0 && last_cell.y >= 0)) return {};

  std::optional<Rect> box = sample_position(random, size, min_attempt_count);
  if (!box && rejected_size_ && size.x >= rejected_size_->x && size.y >= rejected_size_->y) return {};
  if (search_cost_ > max_search_cost) {
    if (!box) box = pick_cached_gap(random, size);
    if (!box) box = sample_position(random, size, occupied_.size() / 8);
  }
  if (!box) box = pick_gap(random, size);
  if (box) {
    keep_clear(*box);
  } else {
    rejected_size_ = size;
  }
  return box;
}

void Scatter::subtract_box(std::span<Row> rows, const Rect& box) const {
  const Vec2 size = row_box_size_;
  const double last_column = get_last_cell(size).x;
  const double column_after_box = std::ceil((box.right() - area_.x) / grid_);
  const auto fits = [&](const Gap& gap) {
    return gap.column <= last_column && get_box(gap.column, 0, size).right() <= gap.right;
  };
  auto row = std::ranges::partition_point(
      rows, [&](const Row& other) { return get_box(0, other.line, size).bottom() <= box.y; });
  for (; row != rows.end() && get_box(0, row->line, size).y < box.bottom(); ++row) {
    std::vector<Gap>& gaps = row->gaps;
    auto gap = std::ranges::upper_bound(gaps, box.x, {}, &Gap::right);
    if (gap == gaps.end()) continue;
    if (const Gap left_part{gap->column, box.x}; fits(left_part)) gap = gaps.insert(gap, left_part) + 1;
    while (gap != gaps.end() && gap->column < column_after_box) {
      gap->column = column_after_box;
      if (!fits(*gap)) gap = gaps.erase(gap);
    }
  }
}

void Scatter::update_rows(Vec2 size) {
  const std::size_t old_count = sorted_occupied_.size();
  const std::span<const Rect> new_boxes = std::span(occupied_).subspan(old_count);
  const bool needs_rebuild = rows_.empty() || size != row_box_size_ || new_boxes.size() > max_incremental_box_count;
  const double last_line = get_last_cell(size).y;
  const auto is_in_area = [&](double line) { return line >= 0 && line <= last_line; };
  const auto make_row = [](double line) { return Row{line, {{0, std::numeric_limits<double>::infinity()}}}; };
  row_box_size_ = size;
  subtracted_count_ = occupied_.size();

  sorted_occupied_.insert(sorted_occupied_.end(), new_boxes.begin(), new_boxes.end());
  const auto first_new = sorted_occupied_.begin() + static_cast<std::ptrdiff_t>(old_count);
  std::ranges::sort(first_new, sorted_occupied_.end(), {}, get_sort_key);
  std::ranges::inplace_merge(sorted_occupied_, first_new, {}, get_sort_key);

  if (needs_rebuild) {
    std::vector<double> lines = {0};
    for (const Rect& box : occupied_) lines.push_back(get_line_below(box));
    std::ranges::sort(lines);
    rows_.clear();
    for (const double line : lines) {
      if (is_in_area(line) && (rows_.empty() || rows_.back().line != line)) rows_.push_back(make_row(line));
    }
    for (const Rect& box : sorted_occupied_) subtract_box(rows_, box);
    return;
  }
  for (const Rect& box : new_boxes) subtract_box(rows_, box);
  for (const Rect& new_box : new_boxes) {
    const double line = get_line_below(new_box);
    const auto position = std::ranges::lower_bound(rows_, line, {}, &Row::line);
    if (!is_in_area(line) || (position != rows_.end() && position->line == line)) continue;
    Row& row = *rows_.insert(position, make_row(line));
    const Rect band = get_box(0, line, size);
    for (const Rect& box : sorted_occupied_) {
      if (box.y < band.bottom() && band.y < box.bottom()) subtract_box({&row, 1}, box);
    }
  }
}

// Adds no rows for new boxes, so it can miss a gap that `pick_gap` finds.
std::optional<Rect> Scatter::pick_cached_gap(Random& random, Vec2 size) {
  if (rows_.empty() || size != row_box_size_) return std::nullopt;
  for (; subtracted_count_ < occupied_.size(); ++subtracted_count_) subtract_box(rows_, occupied_[subtracted_count_]);
  const std::size_t first_row = random.index(rows_.size());
  for (std::size_t step = 0; step < rows_.size(); ++step) {
    const Row& row = rows_[(first_row + step) % rows_.size()];
    if (!row.gaps.empty()) return get_box(random.pick(row.gaps).column, row.line, size);
  }
  return std::nullopt;
}

// Reservoir sampling over the gaps of the top row, and then of the row below each box.
std::optional<Rect> Scatter::pick_gap(Random& random, Vec2 size) {
  update_rows(size);
  std::optional<Rect> picked;
  std::size_t gap_count = 0;
  const auto sample_row = [&](double line) {
    const auto row = std::ranges::lower_bound(rows_, line, {}, &Row::line);
    if (row == rows_.end() || row->line != line) return;
    for (const Gap& gap : row->gaps) {
      if (random.index(++gap_count) == 0) picked = get_box(gap.column, line, size);
    }
  };
  sample_row(0);
  for (const Rect& box : sorted_occupied_) sample_row(get_line_below(box));
  if (picked) search_cost_ += static_cast<double>(occupied_.size()) * static_cast<double>(occupied_.size());
  return picked;
}

}  // namespace lutin
