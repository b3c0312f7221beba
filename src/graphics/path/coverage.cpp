// Signed-area accumulation, with no edge list or scanlines. Each polygon edge is divided into steps of at most one
// pixel, a vector of steps is split at pixel boundaries, and each piece adds its width and area to one cell of a dense
// buffer. Coverage is then a prefix sum down each column, which costs one vector addition per row of pixels. That sum
// is the pixel's mean winding number. A shape for which it is ambiguous is rasterized again by scanline.hpp.
#include "graphics/path/coverage.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/path/coverage.cpp"
#include <hwy/foreach_target.h>

#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {
namespace {

constexpr int unit = subpixel_count;
/// A cell stores its pieces' width in this many low bits, and the area above them in the high bits. Both wrap around.
constexpr int width_bits = 18;
/// With fewer edges, no cell can take the prefix sum from below `max_winding` to a value that has wrapped back to it.
constexpr std::size_t min_edges_for_overflow = 512;

/// Adding this to a float of less than 2^22 rounds it, and leaves the integer in the low bits of the sum.
constexpr float rounding_bias = 0x1.8p23F;
constexpr int rounding_bias_bits = 0x4b400000;

HWY_INLINE Ints round_small(Floats value) {
  return BitCast(as_ints, value + splat(rounding_bias)) - splat(rounding_bias_bits);
}

/// A batch of polygon edges, each as a start point and a number of equal steps.
struct EdgeBatch {
  static constexpr int capacity = 64;
  HWY_ALIGN std::int32_t xs[capacity + lanes];
  HWY_ALIGN std::int32_t ys[capacity + lanes];
  HWY_ALIGN std::int32_t counts[capacity];
  HWY_ALIGN float steps_x[capacity];
  HWY_ALIGN float steps_y[capacity];
};

/// Buffers a polyline of steps, and accumulates it into the cells.
class StepAccumulator {
 public:
  StepAccumulator(const CellGrid& grid, bool checks_overflow) : grid_(grid), checks_overflow_(checks_overflow) {}

  /// Whether the width in a cell has reached that of 128 windings.
  [[nodiscard]] bool is_near_overflow() const { return (biased_cell_bits_ >> (width_bits - 2) & 3) != 0; }

  HWY_INLINE void add(const EdgeBatch& edges, int edge_count) {
    // Coordinates are from 0 to 2^23, and from there to 2^24 the floats are exactly the integers.
    const Ints exponent = BitCast(as_ints, splat(0x1p23F));
    const auto add_offset = [&](int start, Floats offset) {
      return Xor(BitCast(as_ints, BitCast(as_floats, Or(splat(start), exponent)) + offset), exponent);
    };
    int size = size_;
    for (int i = 0; i < edge_count; ++i) {
      Floats index = Iota(as_floats, 0);
      for (int left = edges.counts[i]; left > 0; left -= lanes, index += splat(float{lanes})) {
        if (size > capacity) [[unlikely]] {
          accumulate_steps(std::exchange(size, 1));
        }
        StoreU(add_offset(edges.xs[i], index * splat(edges.steps_x[i])), as_ints, xs_ + size);
        StoreU(add_offset(edges.ys[i], index * splat(edges.steps_y[i])), as_ints, ys_ + size);
        size += std::min(left, lanes);
      }
    }
    size_ = size;
  }

  void end_at(int x, int y) {
    xs_[size_] = x;
    ys_[size_] = y;
    accumulate_steps(std::exchange(size_, 0) + 1);
  }

 private:
  static constexpr int capacity = 512;
  static constexpr int padded_capacity = capacity + 4 * lanes;

  HWY_NOINLINE void accumulate_steps(int size) {
    const int count = size - 1;
    const int x = xs_[count];
    const int y = ys_[count];
    // Zero-length steps pad the last vector, and one of them receives the polyline's last piece.
    StoreU(splat(x), as_ints, xs_ + size);
    StoreU(splat(y), as_ints, ys_ + size);
    for (int i = 0; i <= count; i += lanes) split(i);
    ends_[lanes - 1] = 0;
    for (int i = 0; i <= count; i += lanes) {
      Store(Load(as_ints, starts_ + i) + LoadU(as_ints, ends_ + lanes - 1 + i), as_ints, starts_ + i);
    }
    std::uint32_t* const cells = grid_.cells;
    if (checks_overflow_) {
      // In the order of the chain, so that the partial sums are the same for every vector width.
      constexpr std::uint32_t bias = 1 << (width_bits - 3);
      std::uint32_t bits = 0;
#pragma GCC unroll 4
      for (int i = 0; i < count; ++i) {
        bits |= (cells[start_cells_[i]] += starts_[i]) + bias;
        bits |= (cells[middle_cells_[i]] += middles_[i]) + bias;
      }
      cells[start_cells_[count]] += starts_[count];
      biased_cell_bits_ |= bits;
    } else {
#pragma GCC unroll 4
      for (int i = 0; i <= count; ++i) cells[start_cells_[i]] += starts_[i];
#pragma GCC unroll 4
      for (int i = 0; i < count; ++i) cells[middle_cells_[i]] += middles_[i];
    }
    if (std::uint8_t* const dirty = grid_.dirty) {
      for (int i = 0; i <= count; ++i)
        dirty[start_cells_[i] / cells_per_flag] = dirty[middle_cells_[i] / cells_per_flag] = 1;
    }
    xs_[0] = x;
    ys_[0] = y;
  }

  /// A step crosses at most one pixel boundary on each axis, so it has up to three pieces. Its last piece shares a cell
  /// with the next step's first.
  HWY_INLINE void split(int i) {
    const auto to_float = [](Ints value) { return ConvertTo(as_floats, value); };
    const auto floor_to_pixel = [](Ints value) { return And(value, splat(-unit)); };
    const Ints x0 = Load(as_ints, xs_ + i);
    const Ints y0 = Load(as_ints, ys_ + i);
    const Ints x1 = LoadU(as_ints, xs_ + i + 1);
    const Ints y1 = LoadU(as_ints, ys_ + i + 1);
    const Floats dx = to_float(x1 - x0);
    const Floats dy = to_float(y1 - y0);
    const auto find_crossing = [&](Ints from, Ints to, Floats length) {
      const Floats fraction = to_float(floor_to_pixel(Max(from, to)) - from) / length;
      return IfThenElse(RebindMask(as_floats, floor_to_pixel(from) == floor_to_pixel(to)), splat(1.0F), fraction);
    };
    const Floats cross_x = find_crossing(x0, x1, dx);
    const Floats cross_y = find_crossing(y0, y1, dy);
    const Floats first = Min(cross_x, cross_y);
    const Floats second = Max(cross_x, cross_y);
    const auto crosses_x_first = RebindMask(as_ints, cross_x < cross_y);
    const Ints middle_x = IfThenElse(crosses_x_first, x1, x0);
    const Ints middle_y = IfThenElse(crosses_x_first, y0, y1);

    const Floats half_dy = dy * splat(0.5F);
    const auto pack_piece = [&](Ints width, Ints row, Floats ends) {
      const Floats depth = to_float(y0 - floor_to_pixel(row)) + half_dy * ends;
      return width + hn::ShiftLeft<width_bits>(
                         BitCast(as_ints, to_float(width) * depth * splat(1.0F / unit) + splat(rounding_bias)));
    };
    const Ints to_first = round_small(dx * first);
    const Ints to_second = round_small(dx * second);
    Store(pack_piece(to_first, y0, first), as_ints, starts_ + i);
    Store(pack_piece(to_second - to_first, middle_y, first + second), as_ints, middles_ + i);
    Store(pack_piece(x1 - x0 - to_second, y1, second + splat(1.0F)), as_ints, ends_ + lanes + i);

    const auto cell = [&](Ints x, Ints y) {
      const Ints within = Or(hn::ShiftRight<4>(floor_to_pixel(y)), And(hn::ShiftRight<8>(x), splat(block_width - 1)));
      return BitCast(as_pixels, hn::ShiftRight<12>(x) * splat(grid_.column_size) + within);
    };
    Store(cell(x0, y0), as_pixels, start_cells_ + i);
    Store(cell(middle_x, middle_y), as_pixels, middle_cells_ + i);
  }

  CellGrid grid_;
  bool checks_overflow_;
  std::uint32_t biased_cell_bits_ = 0;
  int size_ = 0;
  HWY_ALIGN std::int32_t xs_[padded_capacity];
  HWY_ALIGN std::int32_t ys_[padded_capacity];
  HWY_ALIGN std::int32_t starts_[padded_capacity];
  HWY_ALIGN std::int32_t middles_[padded_capacity];
  HWY_ALIGN std::int32_t ends_[padded_capacity];
  HWY_ALIGN std::uint32_t start_cells_[padded_capacity];
  HWY_ALIGN std::uint32_t middle_cells_[padded_capacity];
};

void add_polygon(std::span<const Point> points, const CellGrid& grid, StepAccumulator& steps) {
  constexpr int batch_size = EdgeBatch::capacity;
  HWY_ALIGN Point last_vertices[lanes];
  EdgeBatch batch;
  auto& [xs, ys, counts, steps_x, steps_y] = batch;
  const auto to_fixed_point = [](Floats value, int origin, int low, int high) {
    return Min(Max(NearestInt(value * splat(float{unit})), splat(low * unit)), splat(high * unit)) -
           splat(origin * unit);
  };
  for (std::size_t first_index = 0; first_index < points.size(); first_index += batch_size) {
    const int edge_count = static_cast<int>(std::min<std::size_t>(points.size() - first_index, batch_size));
    for (int i = 0; i <= edge_count; i += lanes) {
      const Point* vertices = points.data() + first_index + i;
      if (const auto left = static_cast<int>(std::min<std::size_t>(points.size() - first_index - i, lanes));
          left < lanes) {
        for (int k = 0; k < lanes; ++k) last_vertices[k] = k < left ? vertices[k] : points[0];
        vertices = last_vertices;
      }
      const Floats low = LoadU(as_floats, &vertices[0].x);
      const Floats high = LoadU(as_floats, &vertices[lanes / 2].x);
      Store(to_fixed_point(ConcatEven(as_floats, high, low), grid.left, grid.clip_bounds.left, grid.clip_bounds.right),
            as_ints, xs + i);
      Store(to_fixed_point(ConcatOdd(as_floats, high, low), grid.top, grid.clip_bounds.top, grid.clip_bounds.bottom),
            as_ints, ys + i);
    }
    for (int i = 0; i < edge_count; i += lanes) {
      const Ints dx = LoadU(as_ints, xs + i + 1) - Load(as_ints, xs + i);
      const Ints dy = LoadU(as_ints, ys + i + 1) - Load(as_ints, ys + i);
      // Rounding must not make a step longer than a pixel. A vertical edge adds no coverage, so it needs one step.
      const Ints length = IfThenZeroElse(dx == splat(0), Max(Abs(dx), Abs(dy)));
      const Ints count = hn::ShiftRight<8>(length + hn::ShiftRight<6>(length)) + splat(1);
      const Floats fraction = splat(1.0F) / ConvertTo(as_floats, count);
      Store(count, as_ints, counts + i);
      Store(ConvertTo(as_floats, dx) * fraction, as_floats, steps_x + i);
      Store(ConvertTo(as_floats, dy) * fraction, as_floats, steps_y + i);
    }
    steps.add(batch, edge_count);
    if (first_index + edge_count == points.size()) steps.end_at(xs[edge_count], ys[edge_count]);
  }
}

constexpr int vectors_per_row = block_width / lanes;

/// Four vectors of cells pack into one vector of coverage bytes.
constexpr int rows_per_vector = lanes / 4;

/// Packs the even-numbered bits of `bits`.
constexpr Rows pack_even_bits(std::uint64_t bits) {
  bits &= 0x5555555555555555;
  bits = (bits | bits >> 1) & 0x3333333333333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
  bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
  return static_cast<Rows>(bits | bits >> 16);
}

/// The running sums of one column of blocks.
template <FillRule rule>
class ColumnSum {
 public:
  HWY_INLINE ColumnSum() : min_winding_(splat(0)), max_winding_(splat(0)) {}

  HWY_INLINE void start_column() {
    for (Ints& sum : sums_) sum = splat(0);
  }

  /// Covers all columns so far.
  [[nodiscard]] HWY_INLINE WindingRange get_winding_range() const {
    return {GetLane(MinOfLanes(as_ints, min_winding_)), GetLane(MaxOfLanes(as_ints, max_winding_))};
  }

  /// Turns `count` rows of cells into levels, and clears them.
  HWY_INLINE Block accumulate_rows(std::uint32_t* cells, int count, std::uint8_t* levels) {
    return store(count, levels, [&](int part) {
      const Ints cell = BitCast(as_ints, Load(as_pixels, cells));
      Store(splat(0U), as_pixels, cells);
      cells += lanes;
      sums_[part] += cell;
      const Ints winding = get_winding(part) - hn::ShiftRight<width_bits>(cell + splat(1 << (width_bits - 1)));
      min_winding_ = Min(min_winding_, winding);
      max_winding_ = Max(max_winding_, winding);
      return apply_fill_rule(winding);
    });
  }

  /// Whether the next rows are empty if no edge crosses them.
  [[nodiscard]] HWY_INLINE bool is_outside() const {
    Ints any = sums_[0];
    for (int part = 1; part < vectors_per_row; ++part) any = Or(any, sums_[part]);
    return AllTrue(as_ints, hn::ShiftLeft<32 - width_bits>(any) == splat(0));
  }

  /// Like `accumulate_rows`, for rows that no edge crosses. Unless `force_store`, it writes no levels if all are empty
  /// or full.
  HWY_INLINE Block repeat_row(int count, std::uint8_t* levels, bool force_store) const {
    const auto next = [&](int part) { return apply_fill_rule(get_winding(part)); };
    const Block first = store(1, levels, next);
    if (force_store || (first.touched & 1) != (first.filled & 1)) return store(count, levels, next);
    return (first.filled & 1) != 0 ? Block{~Rows{0}, ~Rows{0}} : Block{};
  }

 private:
  [[nodiscard]] HWY_INLINE Ints get_winding(int part) const {
    return hn::ShiftRight<32 - width_bits>(hn::ShiftLeft<32 - width_bits>(sums_[part]));
  }

  [[nodiscard]] static HWY_INLINE Ints apply_fill_rule(Ints winding) {
    if constexpr (rule == FillRule::evenodd) winding = hn::ShiftRight<23>(hn::ShiftLeft<23>(winding));
    return Min(Abs(winding), splat(255));
  }

  template <class Next>
  static HWY_INLINE Block store(int count, std::uint8_t* levels, Next next) {
    alignas(16) static constexpr std::uint8_t by_vector[] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    const Ints lane = Iota(as_ints, 0);
    const Ints source = hn::ShiftLeft<2>(And(lane, splat(rows_per_vector - 1))) +
                        ShiftRightSame(lane, std::countr_zero(unsigned{rows_per_vector}));
    const auto order = IndicesFromVec(as_ints, source);
    constexpr hn::Repartition<std::uint64_t, PixelTag> as_half_rows;
    std::uint64_t empty = 0;
    std::uint64_t full = 0;
    for (int row = 0; row < count; row += rows_per_vector) {
      const Ints a = next(0);
      const Ints b = next(1 % vectors_per_row);
      const Ints c = next(2 % vectors_per_row);
      const Ints d = next(3 % vectors_per_row);
      const Ints mixed = Or(Or(a, hn::ShiftLeft<8>(b)), Or(hn::ShiftLeft<16>(c), hn::ShiftLeft<24>(d)));
      const Ints quartets = BitCast(as_ints, TableLookupBytes(mixed, LoadDup128(as_bytes, by_vector)));
      const auto half_rows = BitCast(as_half_rows, TableLookupLanes(quartets, order));
      StoreU(BitCast(as_bytes, half_rows), as_bytes, levels + row * block_width);
      empty |= std::uint64_t{bits_of(as_half_rows, half_rows == Zero(as_half_rows))} << 2 * row;
      full |= std::uint64_t{bits_of(as_half_rows, half_rows == Set(as_half_rows, ~std::uint64_t{0}))} << 2 * row;
    }
    return {~pack_even_bits(empty & empty >> 1), pack_even_bits(full & full >> 1)};
  }

  Ints sums_[vectors_per_row];
  Ints min_winding_;
  Ints max_winding_;
};

/// Computes the coverage of block rows [`first`, `end`). Bit 8i of `dirty` is set if any cell of dirty flag i has
/// changed.
template <FillRule rule>
HWY_INLINE Block sum_block(ColumnSum<rule>& sum, std::uint32_t* cells, std::uint64_t dirty, int first, int end,
                           std::uint8_t* levels, std::size_t& used_size) {
  // A thin shape leaves most blocks empty, and most rows of the others.
  if (sum.is_outside()) {
    if (dirty == 0) return {};
    first = std::max(first, std::countr_zero(dirty) / 8 * rows_per_flag);
    if (first >= end) return {};
  }
  const int dirty_end = std::clamp((static_cast<int>(std::bit_width(dirty)) + 7) / 8 * rows_per_flag, first, end);
  Block block;
  const auto add = [&](const Block& part, int from, int to) {
    block.touched |= part.touched << from & make_row_mask(from, to);
    block.filled |= part.filled << from & make_row_mask(from, to);
  };
  if (dirty_end > first)
    add(sum.accumulate_rows(cells + first * block_width, dirty_end - first, levels + used_size), first, dirty_end);
  if (dirty_end < end && !sum.is_outside()) {
    add(sum.repeat_row(end - dirty_end, levels + used_size + (dirty_end - first) * block_width,
                       block.touched != block.filled),
        dirty_end, end);
  }
  if (block.touched == block.filled) return block;
  block.levels = static_cast<std::uint32_t>(used_size - static_cast<std::size_t>(first) * block_width);
  used_size += static_cast<std::size_t>(std::bit_width(block.touched) - first + 3) / 4 * 4 * block_width;
  return block;
}

template <FillRule rule>
HWY_FLATTEN WindingRange sum_columns(const CellGrid& grid, Block* blocks, Buffer<std::uint8_t>& all_levels) {
  std::uint8_t* const levels = all_levels.data();
  std::size_t used_size = all_levels.size();
  ColumnSum<rule> sum;
  const int top = (grid.clip_bounds.top - grid.top) / rows_per_flag * rows_per_flag;
  const int bottom = grid.clip_bounds.bottom - grid.top;
  for (int column = 0; column < grid.columns; ++column) {
    const std::size_t start = static_cast<std::size_t>(column) * grid.column_size;
    sum.start_column();
    for (int band = 0; band * block_height < bottom; ++band) {
      const std::size_t offset = start + static_cast<std::size_t>(band) * block_area;
      std::uint64_t dirty = ~std::uint64_t{0};
      if (grid.dirty != nullptr) std::memcpy(&dirty, grid.dirty + offset / cells_per_flag, sizeof dirty);
      const int end = std::min(bottom - band * block_height, block_height);
      blocks[band * grid.columns + column] =
          sum_block(sum, grid.cells + offset, dirty, band == 0 ? top : 0, end, levels, used_size);
    }
    std::fill_n(grid.cells + start + static_cast<std::size_t>(bottom) * block_width, block_width,
                0);  // Clears the cells of edges on the bottom boundary.
  }
  all_levels.resize(used_size);
  return sum.get_winding_range();
}

}  // namespace

/// Returns whether a cell may have overflowed.
bool accumulate_polygons(const Polygons& polygons, const CellGrid& grid) {
  StepAccumulator steps(grid, polygons.points.size() >= min_edges_for_overflow);
  std::uint32_t start = 0;
  for (const std::uint32_t end : polygons.ends) {
    add_polygon(std::span(polygons.points).subspan(start, end - start), grid, steps);
    start = end;
  }
  return steps.is_near_overflow();
}

/// Turns the cells into `blocks`, appends their levels to `levels`, which has the capacity, and clears the cells.
WindingRange sum_cells(FillRule rule, const CellGrid& grid, Block* blocks, Buffer<std::uint8_t>& levels) {
  return rule == FillRule::nonzero ? sum_columns<FillRule::nonzero>(grid, blocks, levels)
                                   : sum_columns<FillRule::evenodd>(grid, blocks, levels);
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(accumulate_polygons);
HWY_EXPORT(sum_cells);

void CoverageStore::clear() {
  blocks_.clear();
  levels_.clear();
}

Coverage CoverageStore::allocate_blocks(const IntRect& clip_bounds) {
  const Coverage coverage{{clip_bounds.left / block_width, clip_bounds.top / block_height,
                           (clip_bounds.right - 1) / block_width + 1, (clip_bounds.bottom - 1) / block_height + 1},
                          static_cast<std::uint32_t>(blocks_.size())};
  const std::size_t columns = coverage.grid.width();
  const std::size_t bands = coverage.grid.height();
  blocks_.resize(coverage.first + columns * bands);

  if (levels_.empty()) {
    levels_.resize(block_area);
    std::fill_n(levels_.data(), block_area, 255);
  }
  levels_.reserve(levels_.size() + (columns * bands + 1) * block_area);
  return coverage;
}

bool CoverageStore::needs_scanlines(const Polygons& polygons, WindingRange range) {
  // The running sum wraps at 512 windings.
  constexpr int max_winding = 200 * subpixel_count;
  constexpr int rounding_error = 16;
  const int max_magnitude = std::max(range.max, -range.min);
  if (max_magnitude >= max_winding) return true;
  const bool has_both_signs = range.min < -rounding_error && range.max > rounding_error;
  if (has_both_signs && polygons.ends.size() > 1) return true;
  // Edges that only cross each other affect one pixel.
  return (has_both_signs || max_magnitude > subpixel_count + rounding_error) &&
         edge_finder_.has_coincident_edges(polygons);
}

void CoverageStore::accumulate_scanlines(const Polygons& polygons, FillRule rule, const CellGrid& grid) {
  scanlines_.start(polygons, rule, grid.clip_bounds);
  previous_row_.assign(grid.clip_bounds.width(), 0);
  for (int y = grid.clip_bounds.top; y < grid.clip_bounds.bottom; ++y) {
    const std::span<const int> row = scanlines_.scan_row();
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == previous_row_[i]) continue;
      const std::size_t x = grid.clip_bounds.left - grid.left + i;
      const std::size_t cell =
          x / block_width * grid.column_size + static_cast<std::size_t>(y - grid.top) * block_width + x % block_width;
      grid.cells[cell] = static_cast<std::uint32_t>(row[i] - std::exchange(previous_row_[i], row[i]));
      if (grid.dirty != nullptr) grid.dirty[cell / cells_per_flag] = 1;
    }
  }
}

Coverage CoverageStore::add(const Polygons& polygons, FillRule rule, const IntRect& clip_bounds) {
  const Coverage coverage = allocate_blocks(clip_bounds);
  const std::size_t columns = coverage.grid.width();
  const std::size_t bands = coverage.grid.height();

  // Points on the right and bottom edges of `clip_bounds` lie in cells outside it.
  const std::size_t cell_blocks = (columns + 1) * (bands + 1);
  const std::size_t flag_count = cell_blocks * (block_area / cells_per_flag);
  if (flag_count > dirty_.size()) {
    const std::size_t capacity = std::max(flag_count, 2 * dirty_.size());
    cells_ = ZeroedMemory(capacity * cells_per_flag * sizeof(std::uint32_t));
    dirty_.resize(capacity);
  }
  // Up to this count most blocks are dirty, so tracking costs more than it saves.
  constexpr std::size_t max_dense_block_count = 6;
  const bool is_sparse = columns * bands > max_dense_block_count;
  const CellGrid grid{.cells = cells_.as<std::uint32_t>(),
                      .dirty = is_sparse ? dirty_.data() : nullptr,
                      .clip_bounds = clip_bounds,
                      .left = coverage.grid.left * block_width,
                      .top = coverage.grid.top * block_height,
                      .columns = coverage.grid.width(),
                      .column_size = (coverage.grid.height() + 1) * block_area};
  const std::size_t first_level = levels_.size();
  const bool may_have_overflowed = HWY_DYNAMIC_DISPATCH(accumulate_polygons)(polygons, grid);
  const WindingRange range = HWY_DYNAMIC_DISPATCH(sum_cells)(rule, grid, &blocks_[coverage.first], levels_);
  if (may_have_overflowed || needs_scanlines(polygons, range)) [[unlikely]] {
    levels_.resize(first_level);
    accumulate_scanlines(polygons, rule, grid);
    HWY_DYNAMIC_DISPATCH(sum_cells)(FillRule::nonzero, grid, &blocks_[coverage.first], levels_);
  }
  if (is_sparse) std::fill_n(dirty_.begin(), flag_count, 0);
  return coverage;
}

}  // namespace lutin::detail
#endif
