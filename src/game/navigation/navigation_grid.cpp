#include "game/navigation/navigation_grid.hpp"

#include <algorithm>

namespace lutin::detail {
namespace {

constexpr std::int32_t unreached = -1;
constexpr std::int32_t blocked = -2;
constexpr std::size_t min_field_count = 2;
constexpr std::size_t max_field_count = 256;
/// The first fields reserve memory for the whole grid, up to this many pages, so that their searches do not allocate.
constexpr std::size_t max_reserved_page_count = 4096;

/// The order decides between paths of equal length, so replays depend on it.
std::array<Cell, 4> get_neighbors(Cell point) {
  return {{{point.x - 1, point.y}, {point.x + 1, point.y}, {point.x, point.y - 1}, {point.x, point.y + 1}}};
}

bool contains(Size size, Cell point) {
  return point.x >= 0 && point.x < size.width && point.y >= 0 && point.y < size.height;
}

template <class T>
std::size_t get_capacity_bytes(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

}  // namespace

NavigationGrid::NavigationGrid(int column_count, int row_count)
    : size_{column_count, row_count},
      page_column_count_(static_cast<std::size_t>(column_count / page_side) + 1),
      open_(static_cast<std::size_t>(column_count) * static_cast<std::size_t>(row_count), 1) {
  const auto frontier_capacity = 4 * static_cast<std::size_t>(std::min(column_count, row_count));
  next_frontier_.reserve(frontier_capacity);
  evicted_goals_.reserve(max_field_count);
  while (fields_.size() < min_field_count) {
    DistanceField& field = add_field();
    field.pages.reserve(std::min(field.page_table.size(), max_reserved_page_count));
    field.used_page_slots.reserve(field.pages.capacity());
    field.frontier.reserve(frontier_capacity);
  }
}

void NavigationGrid::clear() {
  std::ranges::fill(open_, 1);
  evicted_goals_.clear();
  for (DistanceField& field : fields_) {
    field.goal.reset();
    field.last_use = 0;
  }
}

std::size_t NavigationGrid::get_point_index(Cell point) const {
  return static_cast<std::size_t>(point.y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(point.x);
}

void NavigationGrid::block_range(const CellRange& range) {
  if (range.empty()) return;
  for (int y = range.top; y < range.bottom; ++y)
    std::fill_n(&open_[get_point_index({range.left, y})], range.width(), 0);
}

bool NavigationGrid::is_open(Cell point) const { return contains(size_, point) && open_[get_point_index(point)] != 0; }

std::size_t NavigationGrid::get_cache_bytes() const {
  std::size_t byte_count = 0;
  for (const DistanceField& field : fields_) {
    byte_count += get_capacity_bytes(field.page_table) + get_capacity_bytes(field.pages) +
                  get_capacity_bytes(field.used_page_slots) + get_capacity_bytes(field.frontier);
  }
  return byte_count;
}

NavigationGrid::DistanceField& NavigationGrid::add_field() {
  DistanceField& field = fields_.emplace_back();
  field.page_table.resize(page_column_count_ * (static_cast<std::size_t>(size_.height / page_side) + 1));
  return field;
}

void NavigationGrid::evict_fields() {
  while (fields_.size() > min_field_count && get_cache_bytes() > max_cache_bytes)
    fields_.erase(std::ranges::min_element(fields_, {}, &DistanceField::last_use));
}

NavigationGrid::DistanceField& NavigationGrid::get_field(Cell goal) {
  if (const auto cached = std::ranges::find(fields_, std::optional(goal), &DistanceField::goal);
      cached != fields_.end()) {
    cached->last_use = ++use_count_;
    return *cached;
  }
  // The cache grows only when an evicted goal is requested again, so that one moving goal does not fill it.
  DistanceField* field = &*std::ranges::min_element(fields_, {}, &DistanceField::last_use);
  if (field->goal && fields_.size() < max_field_count && std::erase(evicted_goals_, goal) > 0) {
    field = &add_field();
  } else if (field->goal) {
    if (evicted_goals_.size() == max_field_count) evicted_goals_.erase(evicted_goals_.begin());
    evicted_goals_.push_back(*field->goal);
  }
  for (const std::uint32_t slot : field->used_page_slots) field->page_table[slot] = 0;
  field->used_page_slots.clear();
  field->pages.clear();
  field->goal = goal;
  field->last_use = ++use_count_;
  field->frontier.assign(1, goal);
  field->depth = 0;
  get_steps(*field, goal) = 0;
  return *field;
}

void NavigationGrid::load_page(DistanceField& field, Cell point, std::size_t slot) const {
  Page& page = field.pages.emplace_back();
  const Cell corner{point.x & -page_side, point.y & -page_side};
  const int column_count = std::min(page_side, size_.width - corner.x);
  page.fill(blocked);
  for (int row = 0; row < std::min(page_side, size_.height - corner.y); ++row) {
    const std::uint8_t* open = &open_[get_point_index({corner.x, corner.y + row})];
    std::transform(open, open + column_count, page.begin() + row * page_side,
                   [](std::uint8_t flag) { return flag != 0 ? unreached : blocked; });
  }
  field.page_table[slot] = static_cast<std::uint32_t>(field.pages.size());
  field.used_page_slots.push_back(static_cast<std::uint32_t>(slot));
}

inline std::int32_t& NavigationGrid::get_steps(DistanceField& field, Cell point) const {
  const auto x = static_cast<std::size_t>(point.x);
  const auto y = static_cast<std::size_t>(point.y);
  const std::size_t slot = y / page_side * page_column_count_ + x / page_side;
  if (field.page_table[slot] == 0) load_page(field, point, slot);
  return field.pages[field.page_table[slot] - 1][y % page_side * page_side + x % page_side];
}

void NavigationGrid::expand_frontier(DistanceField& field) {
  const std::int32_t depth = ++field.depth;
  const Size size = size_;
  next_frontier_.clear();
  const auto visit = [&](std::int32_t& steps, Cell point) {
    if (steps != unreached) return;
    steps = depth;
    next_frontier_.push_back(point);
  };
  const auto is_page_interior = [](int line) { return static_cast<unsigned>(line % page_side - 1) < page_side - 2; };
  for (const Cell point : field.frontier) {
    if (is_page_interior(point.x) && is_page_interior(point.y)) {
      std::int32_t* steps = &get_steps(field, point);
      visit(steps[-1], {point.x - 1, point.y});
      visit(steps[1], {point.x + 1, point.y});
      visit(steps[-page_side], {point.x, point.y - 1});
      visit(steps[page_side], {point.x, point.y + 1});
      continue;
    }
    for (const Cell neighbor : get_neighbors(point)) {
      if (contains(size, neighbor)) visit(get_steps(field, neighbor), neighbor);
    }
  }
  expansion_count_ += field.frontier.size();
  field.frontier = next_frontier_;
}

std::optional<int> NavigationGrid::count_steps(Cell from, Cell goal) {
  const std::size_t old_field_count = fields_.size();
  DistanceField& field = get_field(goal);
  const std::size_t old_page_count = field.pages.size();
  while (get_steps(field, from) == unreached && !field.frontier.empty()) expand_frontier(field);
  const std::int32_t steps = get_steps(field, from);
  if (field.pages.size() != old_page_count || fields_.size() != old_field_count) evict_fields();
  return steps >= 0 ? std::optional(steps) : std::nullopt;
}

Cell NavigationGrid::get_next_point(Cell from, Cell goal) {
  const int next_steps = count_steps(from, goal).value_or(0) - 1;
  DistanceField& field = get_field(goal);
  for (const Cell neighbor : get_neighbors(from)) {
    if (is_open(neighbor) && get_steps(field, neighbor) == next_steps) return neighbor;
  }
  return from;
}

}  // namespace lutin::detail
